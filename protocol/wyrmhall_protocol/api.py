"""The bodies of the HTTP API, and the list of its routes."""

from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypedDict

from wyrmhall_protocol.documents import Listing, Result, SeatClock, ServerInfo, User
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.errors import ErrorCode
from wyrmhall_protocol.pushes import Patch, Snapshot


class Problem(TypedDict):
    """The body of every answer with a status of 400 or more."""

    code: ErrorCode
    message: str


class GamePreset(TypedDict):
    """A suggested setup, which takes people about `minutes` at the smallest of its `seats`."""

    name: str
    seats: list[int]
    minutes: int
    options: dict[str, Any]


class GameInfo(TypedDict):
    """An installed game. `options` is a JSON Schema, and `clock` the one that suits it."""

    id: str
    name: str
    summary: str
    seats: list[int]
    options: dict[str, Any]
    presets: list[GamePreset]
    clock: SeatClock
    rules: int


class Games(TypedDict):
    """Every installed game."""

    games: list[GameInfo]


class Tables(TypedDict):
    """A page of tables, newest first. Pass `next` as `after` to get the following one."""

    tables: list[Listing]
    next: NotRequired[str]


class Replay(TypedDict):
    """A finished match: all its entries, and the result with the revealed secret."""

    format: Literal["wyrmhall-replay"]
    version: int
    entries: list[Entry]
    result: Result


class Frames(TypedDict):
    """A finished match as one viewer got it. In the `open` view, `private` is keyed by seat."""

    snapshot: Snapshot
    patches: list[Patch]


class Rating(TypedDict):
    """A rating in one game. It is `provisional` until its `deviation` has fallen."""

    rating: int
    deviation: int
    games: int
    provisional: bool


class Profile(TypedDict):
    """A user, with their ratings by game."""

    user: User
    created_at: int
    ratings: dict[str, Rating]


class PlayedMatch(TypedDict):
    """A finished match in a user's history."""

    table: Listing
    seat: int
    rating_change: NotRequired[int]


class History(TypedDict):
    """A page of a user's matches, newest first."""

    matches: list[PlayedMatch]
    next: NotRequired[str]


class Standing(TypedDict):
    """A row of a leaderboard."""

    user: User
    rating: Rating


class Leaderboard(TypedDict):
    """The best players of a game, by rating less twice the deviation."""

    players: list[Standing]


class Health(TypedDict):
    """`failing` names what keeps the node from being ready."""

    ok: bool
    failing: NotRequired[list[str]]


@dataclass(frozen=True, slots=True)
class Route:
    path: str
    summary: str
    body: Any = None
    query: dict[str, str] = field(default_factory=dict)
    media_type: str = "application/json"


_PAGE = {"limit": "Rows a page, 1 to 100; 50 by default", "after": "The `next` of the page before"}
_EVENTS = "text/event-stream"

ROUTES = (
    Route("/healthz", "The process is alive", Health),
    Route("/readyz", "The node can serve; otherwise the status is 503", Health),
    Route("/metrics", "Prometheus metrics", media_type="text/plain"),
    Route("/api/server", "The server's version, features and limits", ServerInfo),
    Route("/api/games", "The installed games", Games),
    Route("/api/games/{game}/schema", "The JSON Schema of a game's shapes", dict[str, Any]),
    Route(
        "/api/tables",
        "Public tables",
        Tables,
        {
            "game": "Only this game",
            "status": "`waiting`, `playing` or `finished`; by default the first two",
            **_PAGE,
        },
    ),
    Route("/api/tables/{table}", "One table, public or private", Listing),
    Route("/api/tables/{table}/replay", "The replay file of a finished table", Replay),
    Route(
        "/api/tables/{table}/frames",
        "The frames of a finished table",
        Frames,
        {"view": "A seat's number, `spectator` (the default) or `open`"},
    ),
    Route("/api/tables/{table}/stream", "A spectator's messages", media_type=_EVENTS),
    Route("/api/tv/{game}/stream", "A spectator's messages, match after match", media_type=_EVENTS),
    Route("/api/users/{user}", "A profile, by id or registered name", Profile),
    Route(
        "/api/users/{user}/history",
        "A user's finished matches; private ones only with that user's bearer token",
        History,
        {"game": "Only this game", **_PAGE},
    ),
    Route(
        "/api/leaderboards/{game}", "A game's leaderboard", Leaderboard, {"limit": _PAGE["limit"]}
    ),
    Route("/api/spec/asyncapi.json", "The socket's AsyncAPI document", dict[str, Any]),
    Route("/api/spec/openapi.json", "This API's OpenAPI document", dict[str, Any]),
)
