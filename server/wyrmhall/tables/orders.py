"""What a table can be asked, and by whom."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from wyrmhall.cluster.messages import Message
from wyrmhall.match.answers import (
    Answer,
    HintAnswer,
    InviteAnswer,
    OpenSeatsAnswer,
    RecapAnswer,
    RematchAnswer,
    SeatAnswer,
    SnapshotAnswer,
    StandingSheetAnswer,
)
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, rematches, seating, standing

_SUSPENDED = "this match is suspended"


class GetSnapshot(Message, tag="Look"):
    """Asks for the table as the caller may see it. With no caller, that is as a spectator."""

    table: str
    since: int | None = None
    resync: bool = False
    """Whether the viewer's node is catching them up, and they did not ask."""
    caster: str | None = None
    """The user on whose behalf it asks for open hands. Such an order has no caller."""


class GetRecap(Message):
    """Asks for the events that the caller's seat has missed."""

    table: str
    since: int | None
    until: int | None
    skip_undone: bool = False


class EndTable(Message, tag="End"):
    """The operator aborts a table."""

    table: str


class CallOff(Message):
    """Aborts a table, unless its game has begun."""

    table: str
    reason: str


class Adjudicate(Message):
    """Ends a tournament's running game by the places so far, or ends its wait for the players."""

    table: str
    late_ms: int = 0
    """How long ago its time was up. It has as much longer as organisers have paused it."""


class OrganiserPause(Message):
    """The caller, who has been found to be an organiser, pauses or resumes the game."""

    table: str
    paused: bool


class OrganiserEnd(Message):
    """The caller, who has been found to be an organiser, aborts the table."""

    table: str


class RefreshNames(Message):
    """One of the table's users has a new name or has signed in. The table reads the store."""

    table: str


class SetHoliday(Message):
    """A user has gone on holiday or come back. A table at which that means nothing ignores it."""

    table: str
    user: str
    since: int
    until: int


PlayerOrder = (
    play.Move
    | play.Undo
    | play.Hint
    | play.Join
    | play.Ready
    | play.AddBot
    | play.Kick
    | play.Pause
    | play.HandOver
    | play.Reclaim
    | play.Resign
    | play.Claim
    | rematches.Rematch
    | seating.MayJoin
    | seating.GetInvite
    | standing.GetStanding
    | standing.SetStanding
)
"""The requests that a table answers itself."""

Order = (
    PlayerOrder
    | GetSnapshot
    | GetRecap
    | EndTable
    | CallOff
    | Adjudicate
    | OrganiserPause
    | OrganiserEnd
    | RefreshNames
    | SetHoliday
)

ANSWERS: dict[type, type[Answer]] = {
    play.Join: SeatAnswer,
    play.AddBot: SeatAnswer,
    play.Hint: HintAnswer,
    rematches.Rematch: RematchAnswer,
    seating.MayJoin: OpenSeatsAnswer,
    seating.GetInvite: InviteAnswer,
    standing.GetStanding: StandingSheetAnswer,
    standing.SetStanding: StandingSheetAnswer,
    GetRecap: RecapAnswer,
    GetSnapshot: SnapshotAnswer,
}
"""The orders whose answer is more than a plain `Answer`."""


class Call(Struct):
    """An order on its way to a table's actor."""

    user: User | None
    order: Order
    on_answer: Callable[[Any], None]
    """Called once, with the order's answer or a refusal, after the updates that came before it."""
    from_node: str | None = None
    """The node that relayed it, if it did not begin on this one."""
    arrived_at: float = 0.0


def no_such_table(table: str) -> Refusal:
    return Refusal("not_found", f"there is no table {table!r}")


def reloading() -> Refusal:
    return unavailable("reloading", "the table is being reloaded; try again")


def suspended(reason: str) -> Refusal:
    return unavailable("rules", f"{_SUSPENDED}: {reason}")


def is_suspension(refusal: Refusal) -> bool:
    return refusal.message.startswith(_SUSPENDED)


def node_full() -> Refusal:
    return unavailable("full", "this node can take no more tables; try again later")
