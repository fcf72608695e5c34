"""What a table answers to an order. Nodes of two releases exchange these, so keep their fields."""

from typing import Any

from msgspec import Struct

from wyrmhall_protocol.documents import Level, User
from wyrmhall_protocol.fields import Clock
from wyrmhall_protocol.topics.standing import StandingQuestion


class Setup(Struct, frozen=True, omit_defaults=True):
    """The choices with which a table is made. A node of 0.1.0 refuses a field that it lacks."""

    game: str
    seats: int
    options: dict[str, Any]
    clock: Clock | None = None
    private: bool = False
    delay_ms: int = 0
    rated: bool = False
    ready_check: bool = False
    no_holidays: bool = False
    ready_ms: int = 0
    casters: tuple[User, ...] = ()


class Answer(Struct, gc=False):
    seq: int
    """The entry that the caller must have been sent before they get their reply."""


class SeatAnswer(Answer):
    seat: int


class OpenSeatsAnswer(Answer):
    seats: list[int]
    loadout: dict[str, Any] | None = None


class InviteAnswer(Answer):
    invite: str


class HintAnswer(Answer):
    n: int
    move: dict[str, Any]


class StandingSheetAnswer(Answer):
    questions: list[StandingQuestion]
    answers: dict[str, str]


class RematchAnswer(Answer):
    """How to make the table again: its setup, each seat's user, and its house bots."""

    create: Setup
    users: dict[str, User]
    bots: list[tuple[int, Level]]


class RecapAnswer(Answer):
    since: int
    until: int
    events: list[dict[str, Any]]


class SnapshotAnswer(Answer):
    snapshot: dict[str, Any]
    seated: list[str]
    """The users who have a seat, and so need a snapshot of their own."""
    over: bool
    """Whether spectators have seen the end."""
    open_hands: bool = False
