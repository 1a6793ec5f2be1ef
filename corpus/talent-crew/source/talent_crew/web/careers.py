import json
import textwrap

from flask import Blueprint, Response, jsonify, render_template, request

from .. import db, settings
from ..crews.screening import screener
from ..funnel import salary_band
from ..llm import client, describe, make_llm

bp = Blueprint("careers", __name__, url_prefix="/careers")


@bp.get("/")
def openings():
    jobs = db.rows("SELECT id, title, advert FROM jobs WHERE advert != ''")
    return jsonify([{**job, "advert": textwrap.shorten(job["advert"], 160)} for job in jobs])


@bp.get("/<int:job_id>")
def opening(job_id):
    job = db.job(job_id)
    pay = salary_band(job["salary_min"], job["salary_max"])
    return render_template("opening.html", job=job, pay=pay)


@bp.post("/<int:job_id>/apply")
def apply(job_id):
    db.add_candidate(job_id, request.form)
    return jsonify(received=True), 201


@bp.get("/ai-notice")
def ai_notice():
    agent = screener()
    return jsonify(tool=agent.role, purpose=agent.goal, model=describe(agent.llm))


@bp.get("/status")
def status():
    """Polled by the marketing site before it shows the chat bubble."""
    return jsonify(assistant=bool(settings.OPENAI_API_KEY), model=settings.MODEL)


GUIDE = "You answer questions about working here and about our hiring process. Do not quote pay."
COACH = "You run a practice interview. Ask one question at a time and give short feedback."


@bp.post("/chat")
def chat():
    turns = request.get_json()["turns"][-12:]
    llm = make_llm(400)
    messages = [{"role": "system", "content": GUIDE}]
    messages += [{"role": turn["role"], "content": turn["text"]} for turn in turns]
    return jsonify(reply=llm.call(messages))


@bp.post("/practice")
def practice():
    """The browser keeps the transcript and sends it with each answer."""
    turns = request.get_json()["turns"][-12:]
    llm = make_llm(300)
    messages = [{"role": "system", "content": COACH}]
    for turn in turns:
        role = "assistant" if turn.get("role") == "assistant" else "user"
        messages.append({"role": role, "content": str(turn["text"])[:2000]})
    return jsonify(reply=llm.call(messages))


@bp.post("/study-plan")
def study_plan():
    messages = [
        {"role": "system", "content": "Write an interview study plan for the user's topics."},
        {"role": "user", "content": str(request.get_json()["topics"])},
    ]

    def events():
        stream = client.chat.completions.create(model=settings.MODEL, messages=messages, stream=True)
        for chunk in stream:
            if chunk.choices and chunk.choices[0].delta.content:
                yield f"data: {json.dumps(chunk.choices[0].delta.content)}\n\n"

    return Response(events(), mimetype="text/event-stream")
