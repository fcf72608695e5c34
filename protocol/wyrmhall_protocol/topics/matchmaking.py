"""The queue, which finds opponents."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import Level
from wyrmhall_protocol.fields import DAY_MS, Id
from wyrmhall_protocol.messages import Request


class Queued(TypedDict):
    """`wait_ms` is present when missed ready checks keep the ticket from being matched at once."""

    wait_ms: NotRequired[int]


class Unqueued(TypedDict):
    """`table` is present when the ticket had been matched before it could be cancelled."""

    table: NotRequired[str]


class Queue(Request, tag="queue"):
    """Ask for a match. `allow_bots` admits bot accounts; `fill_after_ms` asks for house bots."""

    game: Id
    seats: int
    options: dict[str, Any] | None = None
    allow_bots: bool = False
    fill_after_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] | None = None
    fill_level: Level = "normal"
    reply = Queued
    resend = "safe"


class Unqueue(Request, tag="unqueue"):
    """Cancel your ticket."""

    reply = Unqueued
    resend = "safe"


class Matched(TypedDict):
    """The queue seated you. The socket now watches the table, and a snapshot follows."""

    type: Literal["matched"]
    table: str
    seat: int


class Requeued(TypedDict):
    """Someone else failed the ready check at `table`, and your ticket is in its old place."""

    type: Literal["requeued"]
    table: str
