"""All that passes between a gateway and a table, or between nodes. Each can cross a wire."""

from typing import Any

from msgspec import Struct

from wyrmhall_protocol import requests
from wyrmhall_protocol.documents import Level, User
from wyrmhall_protocol.errors import ErrorCode


class Message(Struct, tag_field="type", tag=True, omit_defaults=True):
    pass


class Look(Message):
    """Asks a table for a snapshot: the caller's, or with no caller a spectator's."""

    table: str
    since: int | None = None


class End(Message):
    """The operator aborts a table."""

    table: str


Order = (
    requests.Move
    | requests.Undo
    | requests.Hint
    | requests.Join
    | requests.Ready
    | requests.AddBot
    | requests.Kick
    | requests.Pause
    | requests.HandOver
    | requests.Reclaim
    | requests.Resign
    | requests.Rematch
    | Look
    | End
)
"""What a table can be asked."""


class Relayed(Message):
    """An order on its way to the table's owner."""

    sender: str
    call: int
    user: User | None
    order: Order


class Answered(Message):
    """The owner's answer. `moved` says that the sender should look for the owner again."""

    call: int
    body: dict[str, Any] | None = None
    refusal: tuple[ErrorCode, str] | None = None
    moved: bool = False


class Update(Message, gc=False):
    """One stored entry: a public diff, and each seat's `private` and `prompt` if they changed."""

    table: str
    seq: int
    public: dict[str, Any]
    events: Any
    personal: dict[int, dict[str, Any]]
    reseated: tuple[str, ...] = ()
    for_players: bool = True
    for_spectators: bool = True
    over: bool = False


class Follow(Message):
    """A gateway renews its subscriptions, and asks how far those tables have got."""

    sender: str
    tables: list[str]


class Heads(Message):
    """Each table's seq for players and for spectators, or null if the sender does not run it."""

    sender: str
    tables: dict[str, tuple[int, int] | None]


class Left(Message):
    """A node has given up all that it held."""

    node: str


class WatchersChanged(Message):
    tables: list[str]


class TablePush(Message):
    """A push for one side of a table: chat, or the offer of a rematch."""

    table: str
    for_players: bool
    message: dict[str, Any]


class HallPush(Message):
    """A push for all of one user's sockets, or with no user for everyone's."""

    user: str | None
    message: dict[str, Any]


class Ticket(Struct, frozen=True):
    id: str
    user: User
    game: str
    seats: int
    options: dict[str, Any]
    rating: int
    since: int
    allow_bots: bool = False
    fill_after_ms: int | None = None
    fill_level: Level = "normal"


class Queued(Message):
    ticket: Ticket


class Matched(Message):
    ticket: str
    user: str
    table: str
    seat: int


class UserChanged(Message):
    user: User


class MuteChanged(Message):
    user: str
    other: str
    muted: bool


class Revoked(Message):
    """These token hashes, and every token of these banned users, open nothing any more."""

    tokens: list[str] = []
    banned: list[str] = []


class BansChanged(Message):
    """The list of banned addresses has changed."""


Wire = (
    Relayed
    | Answered
    | Update
    | Follow
    | Heads
    | Left
    | WatchersChanged
    | TablePush
    | HallPush
    | Queued
    | Matched
    | UserChanged
    | MuteChanged
    | Revoked
    | BansChanged
)


class Watchers(Struct, frozen=True, array_like=True, gc=False):
    """Who watches a table: the connected seats, and the number of spectators."""

    seats: tuple[int, ...] = ()
    spectators: int = 0
