"""Care points, which are worked out from the time whenever a master is read."""

from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

POINT_MS = DAY_MS // NUMBERS.care.per_day
MAX_CARE = NUMBERS.care.per_day * NUMBERS.care.days_saved


def accrue(master: Master, now: int) -> None:
    """`care_at` moves by whole points and never back, so no time is dropped or counted twice."""
    if master.has_hatched:
        earned = max(0, now - master.care_at) // POINT_MS
        master.care = min(MAX_CARE, master.care + earned)
        master.care_at += earned * POINT_MS
    if not is_accruing(master):
        master.care_at = max(master.care_at, now)


def is_accruing(master: Master) -> bool:
    return master.has_hatched and master.care < MAX_CARE


def spend_care(master: Master, points: int = 1) -> None:
    if master.care < points:
        raise Refusal("forbidden", "you have too little care for that; more comes with time")
    master.care -= points
