"""Which challenges a bot takes. It does no I/O."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.fields import Clock
from wyrmhall_protocol.topics.challenges import DeclineReason, OpenChallenge


class Mode(StrEnum):
    ANY = "any"
    RATED = "rated"
    CASUAL = "casual"


class Pace(StrEnum):
    ANY = "any"
    LIVE = "live"
    DAYS = "days"


class Who(StrEnum):
    ANYONE = "anyone"
    REGISTERED = "registered"
    PEOPLE = "people"


def is_over_days(table: Listing) -> bool:
    """As the server judges it."""
    clock = table.get("clock")
    return clock is not None and Clock(**clock).slow


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """What is empty or `None` allows anything."""

    games: Collection[str] = ()
    seats: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    mode: Mode = Mode.ANY
    pace: Pace = Pace.ANY
    least_turn_ms: int = 0
    who: Who = Who.ANYONE
    users: Collection[str] = ()
    """Ids, or registered names."""
    casters: bool = False
    """Whether to play where casters will see its hand."""

    def admits(self, challenge: OpenChallenge) -> bool:
        """Whether the challenger is among `users`. A guest could choose any name."""
        user, wanted = challenge["user"], {each.casefold() for each in self.users}
        names = {user["id"], user["name"].casefold()} if "registered" in user else {user["id"]}
        return not wanted or bool(wanted & names)

    def objection(self, challenge: OpenChallenge) -> DeclineReason | None:
        user, table = challenge["user"], challenge["listing"]
        slow, clock = is_over_days(table), table.get("clock")
        hurried = clock is not None and clock["turn_ms"] < self.least_turn_ms
        other_options = any(table["options"].get(k) != value for k, value in self.options.items())
        exposed = "casters" in table and not self.casters
        faults: dict[DeclineReason, bool] = {
            "only_registered": self.who is Who.REGISTERED and "registered" not in user,
            "no_bots": self.who is Who.PEOPLE and "bot_account" in user,
            "game": bool(self.games) and table["game"] not in self.games,
            "options": other_options or exposed or self.seats not in (None, table["size"]),
            "only_rated": self.mode is Mode.RATED and "rated" not in table,
            "only_casual": self.mode is Mode.CASUAL and "rated" in table,
            "too_slow": self.pace is Pace.LIVE and slow,
            "too_fast": hurried or (self.pace is Pace.DAYS and not slow),
        }
        return next((reason for reason, applies in faults.items() if applies), None)
