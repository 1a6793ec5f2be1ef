import hashlib
import hmac

from flask import abort, g, request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from werkzeug.security import check_password_hash

from . import db, settings

limiter = Limiter(get_remote_address, default_limits=["30 per minute"])


def sign_in(email, password):
    recruiter = db.one("SELECT * FROM recruiters WHERE email = ?", (email,))
    if not recruiter or not check_password_hash(recruiter["password_hash"], password):
        abort(401)
    session.clear()
    session["recruiter_id"] = recruiter["id"]


def require_recruiter():
    g.recruiter = db.one(
        "SELECT id, is_admin FROM recruiters WHERE id = ?", (session.get("recruiter_id"),)
    )
    if not g.recruiter:
        abort(401)


def current_agency():
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    digest = hashlib.sha256(token.encode()).hexdigest()
    return db.one("SELECT * FROM agencies WHERE token_hash = ?", (digest,)) or abort(401)


def require_mail_signature():
    mac = hmac.new(settings.MAIL_HOOK_SECRET.encode(), request.get_data(), hashlib.sha256)
    given = request.headers.get("X-Relay-Signature", "")
    if not hmac.compare_digest(mac.hexdigest().encode(), given.encode()):
        abort(401)
