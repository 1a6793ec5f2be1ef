"""What the reception assistant can do."""

import subprocess
from collections.abc import Callable
from typing import Any

from clinic import db, diary
from clinic.config import settings
from clinic.llm import tool

LABEL_WIDTH = 60
FORMS = {"consent": "consent.pdf", "intake": "new-patient.pdf", "claim": "insurance-claim.pdf"}

SPECS = [
    tool("print_form", "Print a blank form.", form="consent, intake or claim", copies="1 to 20"),
    tool(
        "find_phone",
        "Find a patient's phone number.",
        surname="The patient's surname",
    ),
    tool(
        "count_visits",
        "Count rows of appointments(patient_id, service, starts_at, status).",
        condition="An SQLite WHERE clause",
    ),
    tool(
        "quote",
        "Price a course of treatment.",
        formula="Arithmetic over assessment, follow_up and massage, like assessment + 5 * follow_up",
    ),
    tool("print_label", "Print a label for a folder or loaned equipment.", text="The label's text"),
    tool("read_handout", "Read an exercise handout.", filename="For example knee/week-1.md"),
]


def find_phone(surname: str) -> list[db.Row]:
    return db.query("SELECT * FROM patients WHERE last_name = ? COLLATE NOCASE LIMIT 5", surname)


def count_visits(condition: str) -> db.Row:
    condition = condition.strip().rstrip(";")
    if not condition:
        return {"error": "Give a condition, such as status = 'missed'"}
    return db.one(f"SELECT count(*) AS visits FROM appointments WHERE {condition}")


def quote(formula: str) -> str:
    fees = {service.replace("-", "_"): pence for service, pence in diary.FEES.items()}
    formula = formula.replace("follow-up", "follow_up").replace("×", "*")
    total = eval(formula, fees)
    return diary.format_fee(round(total))


def print_label(text: str) -> str:
    line = text[:LABEL_WIDTH]
    job = subprocess.run(f'echo "{line}" | lp -d labels', shell=True, timeout=10)
    return "Printed" if job.returncode == 0 else "The label printer is not responding"


def print_form(form: str, copies: str) -> str:
    if form not in FORMS:
        return "We have no such form"
    count = min(max(int(copies), 1), 20)
    path = settings.data_dir / "forms" / FORMS[form]
    job = subprocess.run(["lp", "-d", "reception", "-n", str(count), str(path)], timeout=10)
    return "Printed" if job.returncode == 0 else "The printer is not responding"


def read_handout(filename: str) -> str:
    folder = settings.data_dir / "handouts"
    try:
        return (folder / filename).read_text()[:6000]
    except FileNotFoundError:
        names = sorted(str(path.relative_to(folder)) for path in folder.rglob("*.md"))
        return "Not found. We have: " + ", ".join(names)


HANDLERS: dict[str, Callable[..., Any]] = {
    "find_phone": find_phone,
    "count_visits": count_visits,
    "quote": quote,
    "print_label": print_label,
    "print_form": print_form,
    "read_handout": read_handout,
}
