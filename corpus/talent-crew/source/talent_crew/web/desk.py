import json

from flask import Blueprint, Response, abort, g, jsonify, render_template, request
from markupsafe import Markup

from .. import auth, db, settings
from ..crews import adverts, insights, outreach, screening, sourcing
from ..known_safe import days_ago, paginate, stage_label
from ..llm import client

bp = Blueprint("desk", __name__, url_prefix="/desk")


@bp.before_request
def guard():
    if request.endpoint != "desk.login":
        auth.require_recruiter()


@bp.post("/login")
def login():
    body = request.get_json()
    auth.sign_in(body["email"], body["password"])
    return "", 204


@bp.put("/house-style")
def set_house_style():
    if not g.recruiter["is_admin"]:
        abort(403)
    style = str(request.get_json()["text"])[:1000]
    db.write("UPDATE preferences SET value = ? WHERE name = 'house_style'", (style,))
    return "", 204


@bp.get("/jobs/<int:job_id>/candidates")
def candidates(job_id):
    found = db.rows("SELECT id, full_name, stage FROM candidates WHERE job_id = ?", (job_id,))
    return jsonify(paginate(found, request.args.get("page", 1, type=int)))


@bp.post("/jobs/<int:job_id>/advert")
def advert(job_id):
    text = adverts.write_advert(db.job(job_id))
    db.write("UPDATE jobs SET advert = ? WHERE id = ?", (text, job_id))
    return jsonify(advert=text)


@bp.post("/jobs/<int:job_id>/<action>")
def job_action(job_id, action):
    job, body = db.job(job_id), request.get_json()
    actions = {
        "communities": lambda: sourcing.find_communities(job, body),
        "searches": lambda: sourcing.search_strings(job, body.get("level"), body.get("count", 3)),
        "market": lambda: sourcing.market_brief(job),
        "stalled": lambda: insights.stalled(job),
        "offer": lambda: insights.offer_figure(job, str(body["terms"])),
    }
    if action not in actions:
        abort(404)
    return jsonify(result=actions[action]())


@bp.post("/jobs/<int:job_id>/funnel")
def funnel(job_id):
    job = db.job(job_id)
    commentary = insights.funnel_commentary(job)
    return Markup("<h2>{}</h2><p>{}</p>").format(job["title"], commentary)


@bp.post("/candidates/<int:candidate_id>/screen")
def screen(candidate_id):
    candidate = db.candidate(candidate_id)
    stage, assessment = screening.assess(candidate, db.job(candidate["job_id"]))
    db.write(
        "UPDATE candidates SET stage = ?, assessment = ? WHERE id = ?",
        (stage, assessment, candidate_id),
    )
    return jsonify(stage=stage)


@bp.get("/candidates/<int:candidate_id>")
def profile(candidate_id):
    candidate = db.candidate(candidate_id)
    status = f"{stage_label(candidate['stage'])}, applied {days_ago(candidate['applied_on'])}"
    assessment = Markup(candidate["assessment"])
    return render_template("profile.html", candidate=candidate, status=status, assessment=assessment)


@bp.post("/candidates/<int:candidate_id>/drafts/<kind>")
def draft(candidate_id, kind):
    candidate = db.candidate(candidate_id)
    job = db.job(candidate["job_id"])
    kinds = {
        "first-contact": lambda: outreach.first_contact(candidate, job, request.args.get("tone")),
        "invite": lambda: outreach.interview_invite(candidate),
        "follow-up": lambda: outreach.follow_up(candidate),
        "reference": lambda: screening.summarise_reference(candidate),
        "questions": lambda: screening.interview_questions(candidate, job),
    }
    if kind not in kinds:
        abort(404)
    return jsonify(text=kinds[kind]())


@bp.post("/reports/weekly")
def weekly():
    return jsonify(text=insights.weekly_digest())


@bp.post("/reports/quarterly")
def quarterly():
    return jsonify(text=insights.quarterly_report())


@bp.post("/dictation")
def dictation():
    """Lets the browser open a speech-to-text session for call notes."""
    secret = client.realtime.client_secrets.create(
        expires_after={"anchor": "created_at", "seconds": 60},
        session={"type": "transcription"},
        timeout=10,
    )
    return jsonify(key=secret.value, expires_at=secret.expires_at)


@bp.post("/jobs/<int:job_id>/scorecard")
def scorecard(job_id):
    messages = [
        {"role": "system", "content": "Turn the job requirements into an interview scorecard."},
        {"role": "user", "content": db.job(job_id)["requirements"]},
    ]

    def events():
        with client.chat.completions.create(
            model=settings.MODEL,
            messages=messages,
            stream=True,
            max_completion_tokens=700,
            timeout=30,
        ) as stream:
            for chunk in stream:
                if chunk.choices and chunk.choices[0].delta.content:
                    yield f"data: {json.dumps(chunk.choices[0].delta.content)}\n\n"

    return Response(events(), mimetype="text/event-stream")
