"""What the server sends without being asked."""

from typing import Any, Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import Listing, Prompt, Public, QueueCount, User


class Snapshot(TypedDict):
    """A table whole. It replaces all that the client held. A spectator's has three nulls."""

    type: Literal["snapshot"]
    table: str
    seq: int
    seat: int | None
    public: Public
    private: dict[str, Any] | None
    prompt: Prompt | None
    events: list[dict[str, Any]]


class Patch(TypedDict):
    """One stored entry. `public` and `private` are merge patches; `prompt` replaces whole."""

    type: Literal["patch"]
    table: str
    seq: int
    public: dict[str, Any]
    events: list[dict[str, Any]]
    private: NotRequired[dict[str, Any]]
    prompt: NotRequired[Prompt | None]


class Matched(TypedDict):
    """The queue seated you. The socket now watches the table, and a snapshot follows."""

    type: Literal["matched"]
    table: str
    seat: int


class Requeued(TypedDict):
    """Someone else failed the ready check at `table`, and your ticket is in its old place."""

    type: Literal["requeued"]
    table: str


class Presence(TypedDict):
    """The seats whose users watch the table now, and the number of spectators."""

    type: Literal["presence"]
    table: str
    connected: list[int]
    watching: int


class Said(TypedDict):
    """A line of chat. Players hear only players, and spectators only spectators."""

    type: Literal["chat"]
    table: str
    room: Literal["players", "spectators"]
    user: User
    text: str
    time: int


class RematchOffered(TypedDict):
    """A player of `table` has sat down at `next`. Send `rematch` to join them."""

    type: Literal["rematch"]
    table: str
    next: str
    user: User


class LobbyFeed(TypedDict):
    """The newest open and running public tables, the queues, and how many users are online."""

    type: Literal["lobby"]
    tables: list[Listing]
    queues: list[QueueCount]
    online: int


class Featured(TypedDict):
    """The match that a game's TV channel now shows, if there is any. Send `watch` to see it."""

    type: Literal["tv"]
    game: str
    table: str | None


class Notice(TypedDict):
    """An announcement by the operator."""

    type: Literal["notice"]
    text: str


PUSHES = (
    Snapshot,
    Patch,
    Matched,
    Requeued,
    Presence,
    Said,
    RematchOffered,
    LobbyFeed,
    Featured,
    Notice,
)
