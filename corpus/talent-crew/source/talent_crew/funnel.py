from datetime import date
from itertools import pairwise
from statistics import median

PIPELINE = ("applied", "screened", "interview", "offer", "hired")
STAGE_LABELS = {
    "applied": "New application",
    "screened": "Screened",
    "interview": "Interviewing",
    "offer": "Offer out",
    "hired": "Hired",
    "closed": "Closed",
}


def stage_label(stage):
    return STAGE_LABELS.get(stage, "Unknown stage")


def reached(stages):
    """How many applications are at or beyond each stage.

    Closed ones are left out, because the stage at which they ended is not recorded.
    """
    ranks = [PIPELINE.index(stage) for stage in stages if stage in PIPELINE]
    return {
        stage: sum(rank >= position for rank in ranks) for position, stage in enumerate(PIPELINE)
    }


def conversions(stages):
    totals = reached(stages)
    return [
        {
            "from": stage_label(earlier),
            "to": stage_label(later),
            "rate": round(totals[later] / totals[earlier], 2) if totals[earlier] else None,
        }
        for earlier, later in pairwise(PIPELINE)
    ]


def salary_band(low, high):
    low, high = sorted((low, high))
    if low == high:
        return f"${low:,}"
    return f"${low:,} to ${high:,}"


def band_position(salary, low, high):
    low, high = sorted((low, high))
    if salary < low:
        return "below the band"
    if salary > high:
        return "above the band"
    if 2 * salary == low + high:
        return "at the midpoint"
    return "in the lower half" if 2 * salary < low + high else "in the upper half"


def days_to_hire(applied_on, hired_on):
    """Calendar days between two ISO dates, or None if they do not describe a hire."""
    try:
        days = (date.fromisoformat(hired_on) - date.fromisoformat(applied_on)).days
    except (TypeError, ValueError):
        return None
    return days if days >= 0 else None


def time_to_hire(applications):
    waits = [days_to_hire(item["applied_on"], item["hired_on"]) for item in applications]
    waits = [days for days in waits if days is not None]
    if not waits:
        return None
    return {"hires": len(waits), "median_days": median(waits), "longest_days": max(waits)}
