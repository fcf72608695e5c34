"""Making a tournament, and running it."""

from typing import Annotated, Any, TypedDict

from msgspec import Meta

from wyrmhall_protocol.fields import DAY_MS, Casters, Clock, Id, Key, Name
from wyrmhall_protocol.limits import MAX_SEATS
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.tournaments import MAX_PLAYERS, Admitted, Format

MAX_TITLE, MAX_DESCRIPTION, MAX_ANNOUNCEMENT, MAX_CODE = 60, 1000, 500, 40
MAX_ROUNDS, MAX_BEST_OF, MAX_CLANS, MAX_BOARDS = 30, 9, 16, 32

Title = Annotated[str, Meta(min_length=1, max_length=4 * MAX_TITLE)]
Description = Annotated[str, Meta(max_length=MAX_DESCRIPTION)]
Remark = Annotated[str, Meta(min_length=1, max_length=MAX_ANNOUNCEMENT)]
Number = Annotated[int, Meta(ge=1, lt=2**31)]
Time = Annotated[int, Meta(ge=0, lt=2**53)]
RatingLimit = Annotated[int, Meta(ge=0, le=10_000)]


class TournamentId(TypedDict):
    tournament: str


class TournamentCreate(Request, tag="tournament_create"):
    """Make a tournament, which you organise. `clans` makes it a battle between them.

    A `challenge` is a clan match that waits for the other clan's answer, and that nobody organises.
    """

    name: Title
    game: Id
    seats: int
    format: Format
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = None
    break_ms: Annotated[int, Meta(ge=0, le=7 * DAY_MS)] | None = None
    description: Description = ""
    options: dict[str, Any] | None = None
    clock: Clock | None = None
    rated: bool = False
    private: bool = False
    starts_at: Time | None = None
    weekly: bool = False
    time_zone: Id | None = None
    least_seats: int | None = None
    no_show_ms: Annotated[int, Meta(ge=1000, le=3_600_000)] | None = None
    round_ms: Annotated[int, Meta(ge=1000, le=90 * DAY_MS)] | None = None
    duration_ms: Annotated[int, Meta(ge=1000, le=DAY_MS)] | None = None
    window_days: Annotated[int, Meta(ge=1, le=90)] | None = None
    best_of: Annotated[int, Meta(ge=1, le=MAX_BEST_OF)] | None = None
    clan: Id | None = None
    members_only: bool = False
    code: Key | None = None
    min_rating: RatingLimit | None = None
    max_rating: RatingLimit | None = None
    admits: Admitted = "all"
    max_players: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)] = MAX_PLAYERS
    clans: Annotated[list[Id], Meta(max_length=MAX_CLANS)] | None = None
    best_scores: Annotated[int, Meta(ge=1, le=MAX_BOARDS)] | None = None
    boards: Annotated[int, Meta(ge=1, le=MAX_BOARDS)] | None = None
    casters: Casters | None = None
    delay_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] = 0
    key: Key | None = None
    challenge: bool = False
    reply = TournamentId
    resend = "with_key"


class TournamentEdit(Request, tag="tournament_edit"):
    """Change the fields that you give. The start can be moved only before it."""

    tournament: Id
    name: Title | None = None
    description: Description | None = None
    starts_at: Time | None = None
    weekly: bool | None = None
    resend = "safe"


class TournamentStart(Request, tag="tournament_start"):
    """Start now."""

    tournament: Id
    resend = "safe"


class TournamentPause(Request, tag="tournament_pause"):
    """Pair nobody until you resume with `false`. Games that have begun go on."""

    tournament: Id
    paused: bool = True
    resend = "safe"


class TournamentCancel(Request, tag="tournament_cancel"):
    """End it with no winner, and abort its games."""

    tournament: Id
    text: Remark | None = None
    resend = "safe"


class TournamentAnnounce(Request, tag="tournament_announce"):
    """Tell all its players something."""

    tournament: Id
    text: Remark
    key: Key | None = None
    resend = "with_key"


class TournamentRemove(Request, tag="tournament_remove"):
    """Take a player out, by id or registered name, so that they cannot come back.

    With `from_team`, a captain takes them out of just that team, before the start.
    """

    tournament: Id
    user: Name
    from_team: bool = False
    resend = "safe"


class TournamentReplace(Request, tag="tournament_replace"):
    """Give a player's place and points to a `substitute`, from the next game on."""

    tournament: Id
    user: Name
    substitute: Name
    resend = "safe"


class TournamentCorrect(Request, tag="tournament_correct"):
    """Set the `places` of a finished game, in the order of its entrants. Everyone sees the note."""

    tournament: Id
    round: Number
    board: Number
    places: Annotated[list[Annotated[int, Meta(ge=0, le=MAX_SEATS)]], Meta(max_length=MAX_SEATS)]
    number: Number = 1
    text: Remark | None = None
    resend = "safe"


class TournamentLineup(Request, tag="tournament_lineup"):
    """As a clan's officer, name its entrants for a clan match, first board first."""

    tournament: Id
    entrants: Annotated[list[Number], Meta(max_length=MAX_BOARDS)]
    resend = "safe"


class TournamentAnswer(Request, tag="tournament_answer"):
    """As a clan's officer, accept a challenge, or call it off before its start."""

    tournament: Id
    accept: bool
    resend = "safe"
