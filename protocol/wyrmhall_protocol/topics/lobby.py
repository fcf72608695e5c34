"""Finding a game: what is installed, which tables are open, and making a new one."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import Listing, QueueCount, SeatClock
from wyrmhall_protocol.fields import DAY_MS, Casters, Clock, Id, Key, Name
from wyrmhall_protocol.messages import PAGE_QUERY, Request, Route
from wyrmhall_protocol.parameters import one_of
from wyrmhall_protocol.topics.play import Seated


class OnlineReply(TypedDict):
    """Those of the given users who are connected to any node."""

    online: list[str]


OnlineReply.__name__ = "Online"  # Its released name in the schemas and the TypeScript types.


class Create(Request, tag="create"):
    """Make a table and watch it. `reserved` maps seats to registered names or user ids.

    `casters`, named in the same way, may watch every hand and may not play. With any, `delay_ms`
    is raised to a minute.
    """

    game: Id
    seats: int
    options: dict[str, Any] | None = None
    clock: Clock | None = None
    private: bool = False
    delay_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] = 0
    ready_check: bool = False
    key: Key | None = None
    rated: bool = False
    sit: bool = True
    reserved: dict[str, Name] | None = None
    no_holidays: bool = False
    casters: Casters | None = None
    reply = Seated
    resend = "with_key"


class Online(Request, tag="online"):
    """Ask which of these users are connected."""

    users: list[Id]
    reply = OnlineReply
    resend = "safe"


class Lobby(Request, tag="lobby"):
    """Get the lobby feed now and whenever it changes, or with `false` stop it."""

    follow: bool = True
    resend = "safe"


class OpenTurn(TypedDict):
    """A person for whom a game is waiting, and when their clock runs out if it is running."""

    seat: int
    until: NotRequired[int]


class OwnListing(Listing):
    """One of your tables. A game without a slow clock has `turns` only once its player has gone."""

    turns: NotRequired[list[OpenTurn]]


class OwnTables(TypedDict):
    """The tables that `hello` would now name, newest first and 100 at most."""

    tables: list[OwnListing]


class MyTables(Request, tag="my_tables"):
    """List your unfinished tables. One that has ended is left out at once, whatever its delay."""

    reply = OwnTables
    resend = "safe"


class LobbyFeed(TypedDict):
    """The newest open and live public tables, the busiest queues, and how many are online."""

    type: Literal["lobby"]
    tables: list[Listing]
    queues: list[QueueCount]
    online: int


class GamePreset(TypedDict):
    """A suggested setup, which takes people about `minutes` at the smallest of its `seats`."""

    name: str
    seats: list[int]
    minutes: int
    options: dict[str, Any]


class GameWeb(TypedDict):
    """What a plug-in brings for the browser. Each of `files` is served at `base` plus its name.

    They are those of `table.js`, `table.css`, `cover.svg` and `rules.md` that it has.
    """

    base: str
    files: list[str]


class GameInfo(TypedDict):
    """An installed game. `options` is a JSON Schema, and `clock` the one that suits it.

    It is `cooperative`, and so never rated, if no preset or default setup has opposing teams.
    A rated or tournament table must have its `level_options`.
    """

    id: str
    name: str
    summary: str
    seats: list[int]
    options: dict[str, Any]
    presets: list[GamePreset]
    clock: SeatClock
    rules: int
    cooperative: NotRequired[Literal[True]]
    level_options: NotRequired[dict[str, Any]]
    web: NotRequired[GameWeb]


class Games(TypedDict):
    """The games on offer. Those that are `withheld` are installed, but cannot be begun."""

    games: list[GameInfo]
    withheld: NotRequired[list[GameInfo]]


class Tables(TypedDict):
    """A page of tables, newest first. Pass `next` as `after` to get the following one."""

    tables: list[Listing]
    next: NotRequired[str]


GET_GAMES = Route("/api/games", "The games on offer", Games, access="open")
GET_GAME_SCHEMA = Route(
    "/api/games/{game}/schema", "The JSON Schema of a game's shapes", dict[str, Any], access="open"
)
GET_TABLES = Route(
    "/api/tables",
    "Public tables",
    Tables,
    {
        "game": "Only this game",
        "status": one_of("By default the first two", "waiting", "playing", "finished"),
        **PAGE_QUERY,
    },
)
GET_TABLE = Route("/api/tables/{table}", "One table, public or private", Listing)
