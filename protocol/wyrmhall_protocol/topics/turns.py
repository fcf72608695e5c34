"""What happened at a table while a player was away."""

from typing import Annotated, Any, TypedDict

from msgspec import Meta

from wyrmhall_protocol.messages import AtTable

RECAP_ENTRIES = 500


class RecapPage(TypedDict):
    """The events of the entries after `since`, up to and including `until`."""

    since: int
    until: int
    events: list[dict[str, Any]]


class Recap(AtTable, tag="recap"):
    """As a player, get what has happened after the entry `since`, by default your last move.

    A page covers at most 500 entries. For the next, pass its `until` as `since`.
    `skip_undone` leaves out each move that was taken back in that time, and its `table.undone`.
    """

    since: Annotated[int, Meta(ge=0)] | None = None
    until: Annotated[int, Meta(ge=0)] | None = None
    skip_undone: bool = False
    reply = RecapPage
    resend = "safe"
