"""Finished matches, as a file or as the frames that a viewer got."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import Result
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.messages import Route
from wyrmhall_protocol.parameters import matching, whole_number
from wyrmhall_protocol.topics.play import Patch, Snapshot


class Replay(TypedDict):
    """A finished match: all its entries, and the result with the revealed secret."""

    format: Literal["wyrmhall-replay"]
    version: int
    entries: list[Entry]
    result: Result
    name_erased: NotRequired[Literal[True]]


class Frames(TypedDict):
    """A match as one viewer got it. In the `open` view, `private` is keyed by seat."""

    snapshot: Snapshot
    patches: list[Patch]


GET_REPLAY = Route("/api/tables/{table}/replay", "The replay file of a finished table", Replay)
GET_FRAMES = Route(
    "/api/tables/{table}/frames",
    "The frames of a finished table, or with a caster's token those that its delay has released",
    Frames,
    {
        "view": matching(
            "A seat's number, `spectator` (the default) or `open`",
            "spectator|open|[1-9]?[0-9]",
            "a seat's number, spectator or open",
        ),
        "since": whole_number("The `seq` of the snapshot, which is 1 by default"),
    },
)
