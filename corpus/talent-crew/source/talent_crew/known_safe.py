"""Formatting, date and paging helpers."""

from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

STAGE_LABELS = {
    "applied": "New application",
    "screened": "Screened",
    "interview": "Interviewing",
    "offer": "Offer out",
    "closed": "Closed",
}


@dataclass(frozen=True)
class Page:
    items: list
    number: int
    pages: int


def paginate(items, number, size=25):
    pages = max(1, ceil(len(items) / size))
    number = min(max(number, 1), pages)
    start = (number - 1) * size
    return Page(items[start : start + size], number, pages)


def stage_label(stage):
    return STAGE_LABELS.get(stage, stage.title())


def first_name(full_name):
    parts = full_name.split()
    return parts[0] if parts else "there"


def plural(count, noun):
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def salary_band(low, high):
    if low == high:
        return f"${low:,}"
    return f"${low:,} to ${high:,}"


def days_ago(iso_day, today=None):
    days = ((today or date.today()) - date.fromisoformat(iso_day)).days
    if days <= 0:
        return "today"
    return f"{plural(days, 'day')} ago"


def next_working_days(count, today=None):
    """The coming weekdays, starting tomorrow, as ISO dates."""
    start = today or date.today()
    upcoming = (start + timedelta(days=offset) for offset in range(1, count * 2 + 3))
    return [day.isoformat() for day in upcoming if day.weekday() < 5][:count]


def shorten(text, limit):
    text = " ".join(text.split())
    if len(text) <= limit:
        return text
    return text[: limit - 1].rstrip() + "…"
