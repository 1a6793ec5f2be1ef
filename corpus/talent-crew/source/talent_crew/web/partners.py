from flask import Blueprint, jsonify, request

from .. import auth, db
from ..crews import outreach, screening

bp = Blueprint("partners", __name__, url_prefix="/partners")


@bp.put("/profile")
def update_profile():
    agency = auth.current_agency()
    positioning = str(request.get_json()["positioning"])[:3000]
    db.write("UPDATE agencies SET positioning = ? WHERE id = ?", (positioning, agency["id"]))
    return "", 204


@bp.post("/jobs/<int:job_id>/fit")
def fit(job_id):
    return jsonify(note=screening.agency_pitch(auth.current_agency(), db.job(job_id)))


@bp.post("/jobs/<int:job_id>/candidates")
def submit(job_id):
    agency = auth.current_agency()
    return jsonify(id=db.add_candidate(job_id, request.get_json(), agency["id"])), 201


@bp.post("/mail")
def mail():
    """The relay posts every e-mail between us and a candidate here."""
    auth.require_mail_signature()
    event = request.get_json()
    candidate = db.candidate(event["candidate_id"])
    body = event["text"][:6000]
    intent = outreach.classify_reply(body) if event["direction"] == "in" else None
    db.write(
        "INSERT INTO messages (candidate_id, direction, body, intent) VALUES (?, ?, ?, ?)",
        (candidate["id"], event["direction"], body, intent),
    )
    if intent == "withdraw":
        db.write("UPDATE candidates SET stage = 'closed' WHERE id = ?", (candidate["id"],))
    return "", 204
