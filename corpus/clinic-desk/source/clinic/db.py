import sqlite3
from contextlib import closing
from typing import Any

from fastapi import HTTPException

from clinic.config import PACKAGE_DIR, settings

Row = dict[str, Any]


def connect() -> sqlite3.Connection:
    conn = sqlite3.connect(settings.data_dir / "clinic.db")
    conn.row_factory = sqlite3.Row
    return conn


def migrate() -> None:
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    with closing(connect()) as conn:
        conn.executescript((PACKAGE_DIR / "schema.sql").read_text())


def query(sql: str, *params: Any) -> list[Row]:
    with closing(connect()) as conn, conn:
        return [dict(row) for row in conn.execute(sql, params)]


def one(sql: str, *params: Any) -> Row:
    rows = query(sql, *params)
    if not rows:
        raise HTTPException(404, "Not found")
    return rows[0]


def patient(patient_id: int) -> Row:
    return one("SELECT * FROM patients WHERE id = ?", patient_id)
