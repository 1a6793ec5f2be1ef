import json

from flask import Blueprint, Response, abort, g, jsonify, render_template, request
from markupsafe import Markup

from .. import auth, db, settings
from ..crews import adverts, insights, outreach, screening, sourcing
from ..funnel import band_position, conversions, stage_label, time_to_hire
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
    return jsonify(found)


@bp.post("/jobs/<int:job_id>/searches")
def searches(job_id):
    job, body = db.job(job_id), request.get_json()
    return jsonify(result=sourcing.search_strings(job, body.get("level"), body.get("count", 3)))


@bp.get("/jobs/<int:job_id>/metrics")
def metrics(job_id):
    found = db.rows("SELECT stage, applied_on, hired_on FROM candidates WHERE job_id = ?", (job_id,))
    stages = [application["stage"] for application in found]
    return jsonify(conversions=conversions(stages), time_to_hire=time_to_hire(found))


@bp.post("/jobs/<int:job_id>/offer")
def offer(job_id):
    job = db.job(job_id)
    salary = insights.offer_figure(job, str(request.get_json()["terms"]))
    position = band_position(salary, job["salary_min"], job["salary_max"])
    return jsonify(salary=salary, position=position)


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
        "market": lambda: sourcing.market_brief(job),
        "stalled": lambda: insights.stalled(job),
    }
    if action not in actions:
        abort(404)
    return jsonify(result=actions[action]())


@bp.post("/jobs/<int:job_id>/funnel")
def funnel(job_id):
    """An HTML fragment for the job's dashboard."""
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
    status = f"{stage_label(candidate['stage'])}, applied on {candidate['applied_on']}"
    assessment = Markup(candidate["assessment"])
    return render_template("profile.html", candidate=candidate, status=status, assessment=assessment)


@bp.post("/candidates/<int:candidate_id>/drafts/<kind>")
def draft(candidate_id, kind):
    candidate = db.candidate(candidate_id)
    job = db.job(candidate["job_id"])
    kinds = {
        "invite": lambda: outreach.interview_invite(candidate),
        "follow-up": lambda: outreach.follow_up(candidate),
        "reference": lambda: screening.summarise_reference(candidate),
        "questions": lambda: screening.interview_questions(candidate, job),
    }
    if kind not in kinds:
        abort(404)
    return jsonify(text=kinds[kind]())


@bp.post("/candidates/<int:candidate_id>/drafts/first-contact")
def first_contact(candidate_id):
    candidate = db.candidate(candidate_id)
    job = db.job(candidate["job_id"])
    return jsonify(text=outreach.first_contact(candidate, job, request.args.get("tone")))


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
