"""A caster's desk, and the overlay that it drives."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.fields import Id, Key
from wyrmhall_protocol.limits import MAX_INTEGER
from wyrmhall_protocol.messages import EVENT_STREAM, Request, Route
from wyrmhall_protocol.topics.tournaments import BattleLine, Format, TournamentStatus

LINES_SHOWN = 10
MAX_STEPS = 100_000


class Desk(TypedDict):
    """What your overlay shows. `key` opens it. With `seq`, the table is held at that entry.

    `version` rises with every change, so the higher of two is the later.
    """

    key: str
    version: int
    hands: bool
    names: bool
    score: bool
    standings: bool
    tournament: NotRequired[str]
    table: NotRequired[str]
    seq: NotRequired[int]


class GetDesk(Request, tag="desk"):
    """Get your desk, and the key of its overlay."""

    reply = Desk
    resend = "safe"


class DeskShow(Request, tag="desk_show"):
    """Show a table, with its tournament if it has one. With no table, show a holding card."""

    tournament: Id | None = None
    table: Id | None = None
    reply = Desk
    resend = "safe"


class DeskSeek(Request, tag="desk_seek"):
    """Hold the table that is shown `by` steps from an entry, or with no `seq` follow it again.

    A step is an entry that shows something, which one that only records time does not.
    """

    table: Id
    seq: Annotated[int, Meta(ge=1, le=MAX_INTEGER)] | None = None
    by: Annotated[int, Meta(ge=-MAX_STEPS, le=MAX_STEPS)] = 0
    reply = Desk
    resend = "safe"


class DeskSet(Request, tag="desk_set"):
    """Turn parts of the overlay on or off. One that is left out stays as it is."""

    hands: bool | None = None
    names: bool | None = None
    score: bool | None = None
    standings: bool | None = None
    reply = Desk
    resend = "safe"


class DeskRevoke(Request, tag="desk_revoke"):
    """Replace the overlay's `old` key with a new one, unless it has been replaced already."""

    old: Key
    reply = Desk
    resend = "safe"


class DeskChanged(TypedDict):
    """Your desk has changed. Ask for `desk` again if you have an earlier `version`."""

    type: Literal["desk_changed"]
    version: int


class SceneLine(TypedDict):
    """An entrant in an overlay's standings. `playing` says that it is at the table shown."""

    rank: int
    name: str
    points: float
    playing: NotRequired[Literal[True]]


class SeriesSide(TypedDict):
    name: str
    wins: int


class SceneEvent(TypedDict):
    """What an overlay shows of a tournament. `round` and `board` are those of its table, if any.

    `series`, `best_of` and `clans` come with the desk's `score`, and `standings` with its own.
    """

    name: str
    game: str
    format: Format
    status: TournamentStatus
    round: int
    planned_rounds: NotRequired[int]
    board: NotRequired[int]
    series: NotRequired[list[SeriesSide]]
    best_of: NotRequired[int]
    clans: NotRequired[list[BattleLine]]
    standings: NotRequired[list[SceneLine]]


class Hold(TypedDict):
    """A table is held at `seq`, made `at` that time. `first` is its deal, and `last` the latest."""

    seq: int
    at: int
    first: int
    last: int


class Scene(TypedDict):
    """What an overlay shows. The snapshots and patches that follow it are those of its `table`.

    `hands` says that they have every hand, with `private` keyed by seat. `time` is the server's.
    """

    type: Literal["scene"]
    time: int
    hands: bool
    names: bool
    score: bool
    table: NotRequired[str]
    held: NotRequired[Hold]
    event: NotRequired[SceneEvent]


GET_OVERLAY_STREAM = Route(
    "/api/overlay/stream", "What a desk shows, as it changes", media_type=EVENT_STREAM, access="key"
)
