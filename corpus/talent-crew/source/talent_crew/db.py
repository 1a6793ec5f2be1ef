import sqlite3
from contextlib import contextmanager

from flask import abort

from . import settings


@contextmanager
def connect():
    conn = sqlite3.connect(settings.DATABASE)
    conn.row_factory = sqlite3.Row
    try:
        with conn:
            yield conn
    finally:
        conn.close()


def rows(statement, params=()):
    with connect() as conn:
        return [dict(row) for row in conn.execute(statement, params)]


def one(statement, params=()):
    found = rows(statement, params)
    return found[0] if found else None


def write(statement, params=()):
    with connect() as conn:
        return conn.execute(statement, params).lastrowid


def job(job_id):
    return one("SELECT * FROM jobs WHERE id = ?", (job_id,)) or abort(404)


def candidate(candidate_id):
    return one("SELECT * FROM candidates WHERE id = ?", (candidate_id,)) or abort(404)


def add_candidate(job_id, form, agency_id=None):
    return write(
        "INSERT INTO candidates (job_id, agency_id, full_name, email, work_history, motivation)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (
            job(job_id)["id"],
            agency_id,
            form["full_name"],
            form["email"],
            form["work_history"],
            form.get("motivation", ""),
        ),
    )


def house_style():
    return one("SELECT value FROM preferences WHERE name = 'house_style'")["value"]
