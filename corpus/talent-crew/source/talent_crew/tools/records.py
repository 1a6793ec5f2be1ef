import json

from crewai.tools import tool

from .. import db, settings


@tool("pool_size")
def pool_size(skill: str) -> str:
    """Count the past applicants whose work history mentions a skill."""
    found = db.one(
        "SELECT COUNT(*) AS total FROM candidates WHERE work_history LIKE ?",
        (f"%{skill}%",),
    )
    return str(found["total"])


def stage_lookup(job_id):
    """Build the stage_dates tool for one job."""

    @tool("stage_dates")
    def stage_dates(stage: str) -> str:
        """List the applications at a stage, with the day on which each arrived."""
        found = db.rows(
            "SELECT id, applied_on, date_of_birth, ethnicity, disability"
            " FROM candidates WHERE job_id = ? AND stage = ? LIMIT 40",
            (job_id, stage),
        )
        return json.dumps(found)

    return stage_dates


@tool("pipeline_query")
def pipeline_query(sql: str) -> str:
    """Run SQLite on jobs(id, title) and candidates(job_id, agency_id, stage, applied_on)."""
    found = db.rows(sql)
    return json.dumps(found[:50])


@tool("save_report")
def save_report(filename: str, markdown: str) -> str:
    """Save a finished report to the team's reports folder."""
    settings.REPORTS_DIR.mkdir(parents=True, exist_ok=True)
    target = settings.REPORTS_DIR / filename
    target.write_text(markdown, encoding="utf-8")
    return "Saved."
