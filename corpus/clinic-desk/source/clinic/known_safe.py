"""Formatting, calendar and list helpers."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from math import ceil
from typing import Any

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def ordinal(number: int) -> str:
    if 11 <= number % 100 <= 13:
        return f"{number}th"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def format_day(day: date) -> str:
    """For example, 'Tuesday 3rd March'."""
    return f"{WEEKDAYS[day.weekday()]} {ordinal(day.day)} {day:%B}"


def format_slot(timestamp: str) -> str:
    moment = datetime.fromisoformat(timestamp)
    return f"{format_day(moment.date())} at {moment:%H:%M}"


def format_pounds(pence: int) -> str:
    pounds, rest = divmod(abs(pence), 100)
    sign = "-" if pence < 0 else ""
    return f"{sign}£{pounds:,}.{rest:02d}"


def week_bounds(day: date) -> tuple[date, date]:
    """The Monday of this week and the Monday of the next."""
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=7)


def percentage(part: int, whole: int) -> float:
    if whole == 0:
        return 0.0
    return round(100 * part / whole, 1)


def shorten(text: str, width: int = 80) -> str:
    flat = " ".join(text.split())
    if len(flat) <= width:
        return flat
    return flat[: max(width - 1, 0)].rstrip() + "…"


def paginate(items: Sequence[Any], page: int, per_page: int = 25) -> dict[str, Any]:
    per_page = min(max(per_page, 1), 100)
    pages = max(ceil(len(items) / per_page), 1)
    page = min(max(page, 1), pages)
    start = (page - 1) * per_page
    return {
        "items": list(items[start : start + per_page]),
        "page": page,
        "pages": pages,
        "total": len(items),
    }
