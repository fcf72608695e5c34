"""Calendar arithmetic on times in epoch milliseconds. It never reads the clock."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones


def in_utc(ms: int) -> datetime:
    return datetime.fromtimestamp(ms // 1000, UTC)


def find_zone(name: str) -> str | None:
    """An IANA time zone's name as it is properly written."""
    return _zones().get(name.strip().lower().replace(" ", "_"))


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def weeks_later(ms: int, weeks: int, zone: str) -> int:
    """The same weekday and local hour, whatever daylight saving has done meanwhile."""
    later = in_utc(ms).astimezone(ZoneInfo(zone)) + timedelta(weeks=weeks)
    return int(later.timestamp()) * 1000 + ms % 1000


class Quarter(NamedTuple):
    """Three months of a year, in UTC."""

    year: int
    number: int

    @classmethod
    def at(cls, ms: int) -> "Quarter":
        date = in_utc(ms)
        return cls(date.year, (date.month + 2) // 3)

    @classmethod
    def named(cls, text: str) -> "Quarter | None":
        found = re.fullmatch(r"([12][0-9]{3})-[Qq]?([1-4])", text.strip())
        return cls(int(found[1]), int(found[2])) if found else None

    @property
    def start(self) -> int:
        return int(datetime(self.year, 3 * self.number - 2, 1, tzinfo=UTC).timestamp()) * 1000

    def shifted(self, quarters: int) -> "Quarter":
        years, number = divmod(self.number - 1 + quarters, 4)
        return Quarter(self.year + years, number + 1)

    def __str__(self) -> str:
        return f"{self.year}-{self.number}"
