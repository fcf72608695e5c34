"""A table's index: what can be looked up without a replay. Its public part follows the delay."""

from dataclasses import dataclass, field
from enum import Enum, auto

from wyrmhall.match import deadlines
from wyrmhall.match.match import Match
from wyrmhall.match.views import seats_view
from wyrmhall.settings import Settings
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol.documents import Listing


class Wake(Enum):
    ALWAYS = auto()
    """The table should always have a node."""
    NEVER = auto()
    """The table is closed for good."""


WakeAt = Wake | int
"""When the sweep should give a table a node. A number is a time in epoch milliseconds."""


@dataclass(slots=True)
class TableIndex:
    seq: int
    listing: Listing
    listed: bool = field(default=True, kw_only=True)
    members: dict[str, int | None]
    """Each user's seat. A host who does not play has none."""
    active: set[str]
    """The users for whom the table is unfinished."""
    wake_at: WakeAt
    closed: TableClosed | None = None


def next_wake(match: Match, settings: Settings) -> WakeAt:
    if deadlines.may_act_alone(match):
        return Wake.ALWAYS
    return deadlines.deadline(match, settings) or Wake.ALWAYS


def index_of(live: Match, shown: Match, wake_at: WakeAt) -> TableIndex:
    """`shown` is the match as spectators see it, which is `live` unless the table has a delay."""
    members: dict[str, int | None] = dict(live.seat_of)
    if live.origin.host is not None:
        members.setdefault(live.origin.host, None)
    active = {user for user, seat in members.items() if seat not in live.resigned}
    index = TableIndex(
        seq=live.seq,
        listing=listing_of(shown),
        listed=not _hidden_by_delay(live, shown),
        members=members,
        active=active if live.result is None else set(),
        wake_at=wake_at,
    )
    if shown.result is not None:
        index.closed = TableClosed.of(shown, shown.result)
        index.wake_at = Wake.NEVER
    return index


def _hidden_by_delay(live: Match, shown: Match) -> bool:
    """Whether to keep a delayed table out of lists while spectators still see it as open.

    Nobody could join a cancelled or fully reserved one. Listing a rematch would also reveal that
    the match before it has ended.
    """
    cancelled = live.result is not None and live.play is None
    all_reserved = len(live.created.reserved) == len(live.seat_of) + live.seats.count(None)
    return shown is not live and (cancelled or (all_reserved and shown.seq == 1))


def listing_of(match: Match) -> Listing:
    created = match.created
    listing = Listing(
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
    if created.reserved:
        listing["reserved"] = sorted(map(int, created.reserved))
    if created.private:
        listing["private"] = True
    if created.rated:
        listing["rated"] = True
    if created.delay_ms:
        listing["delay_ms"] = created.delay_ms
    if match.result:
        listing["result"] = match.result
    return listing
