"""The documents that describe a table, a user and the server."""

from typing import Any, Literal, NotRequired, TypedDict

Level = Literal["easy", "normal", "hard"]
Status = Literal["waiting", "playing", "finished", "aborted"]
ClaimOutcome = Literal["win", "abort", "bot"]


class User(TypedDict):
    """A guest has neither flag."""

    id: str
    name: str
    registered: NotRequired[Literal[True]]
    bot_account: NotRequired[Literal[True]]


class ClanBadge(TypedDict):
    """A clan, wherever it is named. `emblem` names the parts from which its emblem is drawn."""

    id: str
    name: str
    emblem: str


class Seat(TypedDict):
    """Who sits in a seat. With both `user` and `bot`, a bot is standing in for that user."""

    name: str
    user: NotRequired[str]
    registered: NotRequired[Literal[True]]
    bot_account: NotRequired[Literal[True]]
    bot: NotRequired[Level]
    ready: NotRequired[Literal[True]]
    resigned: NotRequired[Literal[True]]


class SeatClock(TypedDict):
    """What a seat had left at `Clocks.at`. The turn's time drains first, then the bank."""

    turn_ms: int
    bank_ms: int


class Clocks(TypedDict):
    """The table's time control. The `running` seats have been spending time since `at`.

    `holidays` says until when each seat that is on holiday has its clock stopped.
    """

    turn_ms: int
    bank_ms: int
    at: NotRequired[int]
    running: NotRequired[list[int]]
    seats: NotRequired[dict[str, SeatClock]]
    holidays: NotRequired[dict[str, int]]


class Result(TypedDict):
    """How a match ended. `ranks` are places from 1; an aborted match has no winners.

    `leavers` are ranked down for resigning or leaving. A match that 0.1.0 can replay lists none.
    """

    winners: list[int]
    scores: dict[str, int]
    ranks: dict[str, int]
    reason: str
    secret: str
    digest: str
    leavers: NotRequired[list[int]]


class Public(TypedDict):
    """What everyone at a table sees. `size` is its number of seats.

    Spectators get `shown_at` while the game has begun and a delay still hides its deal.
    `ready_by` is when a tournament's table stops waiting for its players.
    `paused_until` marks an organiser's pause, and is when it ends by itself.
    """

    game: str
    options: dict[str, Any]
    status: Status
    size: int
    seats: dict[str, Seat]
    seed_hash: str
    creator: NotRequired[str]
    tournament: NotRequired[str]
    casters: NotRequired[list[User]]
    teams: NotRequired[list[list[int]]]
    reserved: NotRequired[dict[str, User]]
    private: NotRequired[Literal[True]]
    rated: NotRequired[Literal[True]]
    ready_check: NotRequired[Literal[True]]
    ready_by: NotRequired[int]
    no_holidays: NotRequired[Literal[True]]
    delay_ms: NotRequired[int]
    shown_at: NotRequired[int]
    clocks: NotRequired[Clocks]
    paused: NotRequired[Literal[True]]
    paused_until: NotRequired[int]
    to_move: NotRequired[list[int]]
    board: NotRequired[dict[str, Any]]
    result: NotRequired[Result]


class Prompt(TypedDict):
    """A seat's decision. `moves[0]` is the default; `undo` says its last move may be taken back."""

    n: int
    moves: list[dict[str, Any]]
    undo: NotRequired[Literal[True]]


class TableEvent(TypedDict):
    """An event of the table itself, as opposed to one of its game.

    Only its own seat gets `table.answered`, before the events of a standing answer's `move`.
    """

    kind: Literal[
        "table.joined",
        "table.left",
        "table.ready",
        "table.started",
        "table.timed_out",
        "table.answered",
        "table.undone",
        "table.resigned",
        "table.handed_over",
        "table.reclaimed",
        "table.paused",
        "table.resumed",
        "table.holiday",
        "table.returned",
        "table.claimed",
        "table.forfeited",
        "table.absent",
        "table.renamed",
        "table.ended",
    ]
    seat: NotRequired[int]
    move: NotRequired[dict[str, Any]]


class Listing(TypedDict):
    """A table in a list, as its spectators see it.

    While it is waiting, `invited` has the ids of the users for whom an empty seat is reserved.
    """

    id: str
    game: str
    options: dict[str, Any]
    status: Status
    size: int
    seats: dict[str, Seat]
    created_at: int
    clock: NotRequired[SeatClock]
    reserved: NotRequired[list[int]]
    invited: NotRequired[list[str]]
    private: NotRequired[Literal[True]]
    rated: NotRequired[Literal[True]]
    delay_ms: NotRequired[int]
    no_holidays: NotRequired[Literal[True]]
    tournament: NotRequired[str]
    casters: NotRequired[list[User]]
    shown_at: NotRequired[int]
    result: NotRequired[Result]
    name_erased: NotRequired[Literal[True]]


class QueueCount(TypedDict):
    """How many users are waiting in one queue."""

    game: str
    seats: int
    options: dict[str, Any]
    waiting: int


class ServerInfo(TypedDict):
    """What a client needs to know of a server. `url` is the address to share with others.

    `name` is the one that its operator gave it. If it is `embeddable`, some sites may frame it.
    """

    version: str
    protocol: int
    features: list[str]
    limits: dict[str, int]
    name: NotRequired[str]
    url: NotRequired[str]
    invite_only: NotRequired[Literal[True]]
    closed_api: NotRequired[Literal[True]]
    embeddable: NotRequired[Literal[True]]
