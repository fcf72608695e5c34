"""A table's index: what can be looked up without a replay. Its public part follows the delay."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NotRequired

import msgspec

from wyrmhall.match import deadlines
from wyrmhall.match.delay import HeldStart
from wyrmhall.match.match import Match
from wyrmhall.match.views import seats_view
from wyrmhall.settings import Settings
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol.documents import Listing

REMOVED_KEPT = 100
"""How many of the users who were last removed from a waiting table its index names."""


class StoredListing(Listing):
    removed: NotRequired[list[str]]
    """For the server alone: `decode_listing` leaves it out."""


class Wake(Enum):
    ALWAYS = auto()
    """The table should always have a node."""
    NEVER = auto()
    """The table is closed for good."""


WakeAt = Wake | int
"""When the sweep should give a table a node. A number is a time in epoch milliseconds."""


class Turn(msgspec.Struct, frozen=True, omit_defaults=True):
    """A person for whom the game is waiting."""

    seat: int
    number: int
    ends_at: int | None = None
    """When their clock runs out, if it is running."""
    timed_at: int = 0
    """When `ends_at` was worked out. The hall's downtime since then is still to be added."""
    missed: bool = False
    """Whether they have been away from the table during this turn."""


class Turns(msgspec.Struct, frozen=True, omit_defaults=True):
    """This part of the index is live whatever the delay, so it is for the players alone."""

    open: tuple[Turn, ...] = ()
    ended_for: tuple[int, ...] = ()
    """Once a slow game is over, the seats whose players should hear of that."""
    first: bool = False
    """Whether a slow game waits for someone's first turn."""


def decode_turns(data: bytes | None) -> Turns | None:
    return None if data is None else msgspec.json.decode(data, type=Turns)


@dataclass(slots=True)
class TableIndex:
    seq: int
    listing: StoredListing
    listed: bool = field(default=True, kw_only=True)
    members: dict[str, int | None]
    """Each user's seat. A host who does not play has none."""
    active: set[str]
    """The users for whom the table is unfinished."""
    wake_at: WakeAt
    closed: TableClosed | None = None
    reserves: bool = field(default=False, kw_only=True)
    """Whether the table was made with reserved seats."""
    turns: Turns | None = None
    settled: bool = False
    """Whether the table is going to sleep, and nothing will change before its next entry."""


def next_wake(match: Match, settings: Settings) -> WakeAt:
    if deadlines.may_act_alone(match):
        return Wake.ALWAYS
    return deadlines.deadline(match, settings) or Wake.ALWAYS


def index_of(
    live: Match, shown: Match, wake_at: WakeAt, held_start: HeldStart | None = None
) -> TableIndex:
    """`shown` is the match as spectators see it, which is `live` unless the table has a delay."""
    members: dict[str, int | None] = dict(live.seat_of)
    if live.origin.host is not None:
        members.setdefault(live.origin.host, None)
    active = {user for user, seat in members.items() if seat not in live.resigned}
    index = TableIndex(
        seq=live.seq,
        listing=_listing_of(shown, held_start),
        listed=not _hidden_by_delay(shown),
        members=members,
        active=active if live.result is None else set(),
        wake_at=wake_at,
        reserves=bool(live.created.reserved),
    )
    if shown.result is not None:
        index.closed = TableClosed.of(shown, shown.result)
        index.wake_at = Wake.NEVER
    return index


def _hidden_by_delay(shown: Match) -> bool:
    """Whether to keep a delayed table out of lists until spectators see its deal.

    Nobody could join a fully reserved one, and listing a rematch would reveal that the match
    before it has ended.
    """
    if not shown.created.delay_ms or shown.play is not None:
        return False
    for_people = [seat for seat, each in enumerate(shown.seats) if each is None or each.user]
    return bool(for_people) and all(str(seat) in shown.reservations for seat in for_people)


def _listing_of(match: Match, held_start: HeldStart | None) -> StoredListing:
    created = match.created
    listing = StoredListing(
        id=created.table,
        game=created.game,
        options=created.options,
        status=match.status,
        size=created.size,
        seats=seats_view(match, readiness=False),
        created_at=created.at,
    )
    if created.clock:
        listing["clock"] = {"turn_ms": created.clock.turn_ms, "bank_ms": created.clock.bank_ms}
    if reserved := match.reservations:
        listing["reserved"] = sorted(map(int, reserved))
    if created.private:
        listing["private"] = True
    if created.rated:
        listing["rated"] = True
    if created.no_holidays:
        listing["no_holidays"] = True
    if created.tournament:
        listing["tournament"] = created.tournament
    if match.casters:
        listing["casters"] = list(match.casters)
    if created.delay_ms:
        listing["delay_ms"] = created.delay_ms
    if match.result:
        listing["result"] = match.result
    if held_start is not None:
        listing["status"] = "playing"
        listing["seats"], listing["shown_at"] = held_start["seats"], held_start["shown_at"]
    elif match.status == "waiting":
        if invited := [user["id"] for seat, user in reserved.items() if not match.seats[int(seat)]]:
            listing["invited"] = invited
        if match.kicked:
            listing["removed"] = list(match.kicked[-REMOVED_KEPT:])
    return listing
