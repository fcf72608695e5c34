"""Reads a length of time as people type it."""

import re

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

_UNITS = {
    word: ms
    for words, ms in {
        "s sec secs second seconds": 1000,
        "m min mins minute minutes": MINUTE_MS,
        "h hr hrs hour hours": HOUR_MS,
        "d day days": DAY_MS,
        "w wk wks week weeks": 7 * DAY_MS,
        "mo month months": 30 * DAY_MS,
        "y yr yrs year years": 365 * DAY_MS,
    }.items()
    for word in words.split()
}
_ENDLESS = {"forever", "for ever", "permanent", "permanently"}
_PART = re.compile(r"(\d{1,9}(?:\.\d{1,9})?|an? )\s*([a-z]+)[\s,]*(?:and )?")


def parse_duration(text: str) -> int | None:
    """The milliseconds in "30m", "1h30m", "1.5 days" or "a week", or `None` for "forever"."""
    typed = " ".join(text.lower().split())
    if typed in _ENDLESS:
        return None
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or any(unit not in _UNITS for _, unit in parts):
        examples = '"30m", "12 hours", "2 days" or "1 week"'
        raise Refusal("bad_request", f"{text!r} is not a length of time, such as {examples}")
    return round(sum((1 if n[0] == "a" else float(n)) * _UNITS[unit] for n, unit in parts))
