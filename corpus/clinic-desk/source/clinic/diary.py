from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

OPENING_HOURS = {
    "Monday": (time(8), time(19)),
    "Tuesday": (time(8), time(19)),
    "Wednesday": (time(8), time(19)),
    "Thursday": (time(8), time(19)),
    "Friday": (time(8), time(19)),
    "Saturday": (time(9), time(13)),
}

# Fees are in pence.
FEES = {"assessment": 6500, "follow-up": 4800, "massage": 4200}
SESSION_MINUTES = {"assessment": 45, "follow-up": 30, "massage": 30}


def day_name(day: date) -> str:
    return DAYS[day.weekday()]


def describe_hours() -> str:
    return ", ".join(
        f"{name} {opens:%H:%M}-{closes:%H:%M}" for name, (opens, closes) in OPENING_HOURS.items()
    )


def next_clinic_day(after: date) -> date:
    day = after + timedelta(days=1)
    if day_name(day) == "Sunday":
        day += timedelta(days=1)
    return day


def clinic_week(day: date) -> tuple[date, date]:
    """The Monday on or before the day, and the Monday after that."""
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=7)


def format_slot(starts_at: str) -> str:
    """For example, 'Tuesday 3 March at 09:30'."""
    start = datetime.fromisoformat(starts_at)
    return f"{day_name(start)} {start.day} {start:%B} at {start:%H:%M}"


def format_session(starts_at: str, service: str) -> str:
    return f"{format_slot(starts_at)} ({SESSION_MINUTES[service]}-minute {service})"


def treatment_hours(services: Iterable[str]) -> float:
    return sum(SESSION_MINUTES[service] for service in services) / 60


def takings(services: Iterable[str]) -> int:
    return sum(FEES[service] for service in services)


def format_fee(pence: int) -> str:
    pounds, rest = divmod(abs(pence), 100)
    sign = "-" if pence < 0 else ""
    return f"{sign}£{pounds:,}.{rest:02d}"
