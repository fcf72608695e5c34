"""Weeks as a wall calendar counts them. It never reads the time."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones


def find_zone(name: str) -> str | None:
    """An IANA time zone's name as it is properly written."""
    return _zones().get(name.strip().lower().replace(" ", "_"))


def weeks_later(time_ms: int, weeks: int, zone: str) -> int:
    """The same weekday and local hour, whatever daylight saving has done meanwhile."""
    seconds, ms = divmod(time_ms, 1000)
    later = datetime.fromtimestamp(seconds, ZoneInfo(zone)) + timedelta(weeks=weeks)
    return int(later.timestamp()) * 1000 + ms


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
