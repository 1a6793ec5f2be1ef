import hashlib
from typing import Annotated

from fastapi import Cookie, Depends, HTTPException

from clinic import db


def lookup(token: str) -> db.Row:
    rows = db.query(
        "SELECT kind, subject_id FROM access_tokens"
        " WHERE digest = ? AND datetime(expires_at) > datetime('now')",
        hashlib.sha256(token.encode()).hexdigest(),
    )
    if not rows:
        raise HTTPException(401, "Please sign in")
    return rows[0]


def require(kind: str):
    def check(session: Annotated[str, Cookie()] = "") -> int:
        grant = lookup(session)
        if grant["kind"] != kind:
            raise HTTPException(403, "Not available for this account")
        return grant["subject_id"]

    return Depends(check)


staff_only = require("staff")
patient_only = require("patient")
kiosk_only = require("kiosk")
PatientId = Annotated[int, patient_only]
