"""Tournaments: what anyone can see of one, and taking part."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import ClanBadge, SeatClock, User
from wyrmhall_protocol.fields import Id, Key
from wyrmhall_protocol.messages import KEYED_PAGE_QUERY, Request, Route
from wyrmhall_protocol.parameters import matching, one_of, whole_number

MAX_PLAYERS = 1024
MAX_TEAM_NAME = 30
LINES_PUSHED, GAMES_PUSHED, NOTES_SHOWN = 128, 256, 50
GAMES_SERVED = 2048

Format = Literal["swiss", "arena", "knockout", "league", "clan_match"]
TournamentStatus = Literal["waiting", "running", "paused", "finished", "cancelled"]
Admitted = Literal["all", "people", "bots"]
EntrantState = Literal["active", "incomplete", "withdrawn", "no_show", "removed", "out"]
NoteKind = Literal[
    "announced", "corrected", "removed", "replaced", "paused", "resumed", "cancelled", "ended"
]


class TournamentSummary(TypedDict):
    """A tournament in a list. `starts_at` is when it started, once it has.

    With `check_in`, its players choose when to play their live games.
    """

    id: str
    name: str
    game: str
    seats: int
    format: Format
    status: TournamentStatus
    players: int
    created_at: int
    starts_at: NotRequired[int]
    ended_at: NotRequired[int]
    organiser: NotRequired[User]
    clan: NotRequired[ClanBadge]
    rated: NotRequired[Literal[True]]
    private: NotRequired[Literal[True]]
    weekly: NotRequired[Literal[True]]
    check_in: NotRequired[Literal[True]]


class TournamentTerms(TypedDict):
    """How a tournament is played and who may enter: `tournament_create` with its defaults.

    `tiebreaks` names the numbers of that name in the standings. `challenger` is the clan that
    offered a challenge.
    """

    options: dict[str, Any]
    clock: SeatClock
    team_size: int
    least_seats: int
    break_ms: int
    no_show_ms: int
    delay_ms: int
    admits: Admitted
    max_players: int
    tiebreaks: list[str]
    bye_points: float
    round_ms: NotRequired[int]
    duration_ms: NotRequired[int]
    window_days: NotRequired[int]
    best_of: NotRequired[int]
    best_scores: NotRequired[int]
    boards: NotRequired[int]
    challenger: NotRequired[str]
    min_rating: NotRequired[int]
    max_rating: NotRequired[int]
    needs_code: NotRequired[Literal[True]]
    members_only: NotRequired[Literal[True]]
    casters: NotRequired[list[User]]
    time_zone: NotRequired[str]


class TournamentLine(TypedDict):
    """An entrant, which is a player or a team, in the standings. `entrant` is its number.

    `team` says that its players chose its `name`, by which others can join it.
    """

    entrant: int
    rank: int
    name: str
    players: list[User]
    state: EntrantState
    points: float
    tiebreaks: list[float]
    played: int
    wins: int
    rating: NotRequired[int]
    seed: NotRequired[int]
    clan: NotRequired[str]
    team: NotRequired[Literal[True]]


class BattleLine(TypedDict):
    """A clan in the standings of a battle. `ready` says that it has a line-up."""

    clan: ClanBadge
    rank: int
    points: float
    counted: list[int]
    ready: NotRequired[Literal[True]]


class TournamentGame(TypedDict):
    """A game, or with one entrant a bye. `names`, `places` and `points` follow `entrants`.

    `number` counts the games of a knockout's series. A place of 0 is a loss by absence.
    `present` are the entrants who have come for a game that has a window of days, and `times`
    has when each has suggested playing it, or 0.
    """

    board: int
    number: int
    status: Literal["waiting", "playing", "finished"]
    entrants: list[int]
    names: list[str]
    table: NotRequired[str]
    places: NotRequired[list[int]]
    points: NotRequired[list[float]]
    present: NotRequired[list[int]]
    times: NotRequired[list[int]]
    corrected: NotRequired[Literal[True]]


class TournamentRound(TypedDict):
    """An arena has one round, whose boards are numbered in the order of their pairing."""

    round: int
    games: list[TournamentGame]


class TournamentNote(TypedDict):
    """What an organiser did. `names` are those of the entrants that it concerns.

    `by_player` marks a change to the standings by an organiser who plays, or whose clan does.
    """

    kind: NoteKind
    time: int
    names: list[str]
    by: NotRequired[User]
    text: NotRequired[str]
    round: NotRequired[int]
    board: NotRequired[int]
    before: NotRequired[list[int]]
    after: NotRequired[list[int]]
    by_player: NotRequired[Literal[True]]


class Tournament(TournamentSummary):
    """A whole tournament, as its spectators may know it.

    `round` is the current one, or 0 before the start. `ends_at` is when that round, or an arena's
    pairing, must end. `open` says that it takes entries. `partial` says that a limit has left lines
    or games out. `next` is the following week's tournament.
    """

    description: str
    terms: TournamentTerms
    round: int
    standings: list[TournamentLine]
    rounds: list[TournamentRound]
    notes: list[TournamentNote]
    planned_rounds: NotRequired[int]
    ends_at: NotRequired[int]
    next_round_at: NotRequired[int]
    clans: NotRequired[list[BattleLine]]
    open: NotRequired[Literal[True]]
    partial: NotRequired[Literal[True]]
    next: NotRequired[str]


class TournamentPage(TypedDict):
    tournaments: list[TournamentSummary]
    next: NotRequired[str]


class Trophy(TypedDict):
    """A place among the first three."""

    tournament: TournamentSummary
    place: int


class Trophies(TypedDict):
    trophies: list[Trophy]
    next: NotRequired[str]


class SeasonLine(TypedDict):
    rank: int
    user: User
    points: int
    events: int
    wins: int


class Season(TypedDict):
    """A clan's table for a quarter of a year, such as `2027-1`. `seasons` are all that it has."""

    season: str
    seasons: list[str]
    events: int
    table: list[SeasonLine]


class Entered(TypedDict):
    entrant: int


class OwnPart(TypedDict):
    """`code` is for organisers. `lineup` has the entrants that your clan has named, in order."""

    organiser: NotRequired[Literal[True]]
    code: NotRequired[str]
    lineup: NotRequired[list[int]]
    checked_in_until: NotRequired[int]


class OwnEntry(TypedDict):
    """`table` is the game for which you are wanted now.

    `unasked` says that you are a substitute who has not agreed to the casters.
    """

    tournament: TournamentSummary
    state: NotRequired[EntrantState]
    unasked: NotRequired[Literal[True]]
    table: NotRequired[str]


class OwnEntries(TypedDict):
    entries: list[OwnEntry]


class TournamentJoin(Request, tag="tournament_join"):
    """Enter a tournament, or come back to it. `team` names the team to found or join."""

    tournament: Id
    code: Key | None = None
    team: Annotated[str, Meta(min_length=1, max_length=4 * MAX_TEAM_NAME)] | None = None
    reply = Entered
    resend = "safe"


class TournamentWithdraw(Request, tag="tournament_withdraw"):
    """Be paired no more. A game that has begun goes on."""

    tournament: Id
    resend = "safe"


class TournamentCheckIn(Request, tag="tournament_check_in"):
    """Say that you are here for a live game that has a window of days."""

    tournament: Id
    resend = "safe"


class TournamentSuggest(Request, tag="tournament_suggest"):
    """Suggest a time for a live game that has a window of days, or agree by naming the same."""

    tournament: Id
    at: Annotated[int, Meta(ge=0, lt=2**53)]
    resend = "safe"


class TournamentFollow(Request, tag="tournament_follow"):
    """Get a tournament now and whenever it changes, or with `false` stop."""

    tournament: Id
    follow: bool = True
    reply = OwnPart
    resend = "safe"


class MyTournaments(Request, tag="my_tournaments"):
    """List the unfinished tournaments that you have entered, organise or cast."""

    reply = OwnEntries
    resend = "safe"


class BattleList(TypedDict):
    tournaments: list[TournamentSummary]


class ClanBattles(Request, tag="clan_battles"):
    """List your clan's unfinished clan matches and its latest ones, private ones too."""

    reply = BattleList
    resend = "safe"


class TournamentFeed(TypedDict):
    """A tournament that you follow. It always has your own line and your latest game."""

    type: Literal["tournament"]
    tournament: Tournament


class EntriesChanged(TypedDict):
    """Your part in a tournament has changed. `my_tournaments` tells how it is now."""

    type: Literal["tournaments_changed"]


_FILTERS = {"game": "Only this game", "clan": "Only this clan's events and battles"}
_GAMES: dict[str, str] = {
    "round": whole_number("Only this round's games", 1),
    "entrant": whole_number("Only this entrant's games", 1),
}

GET_TOURNAMENTS = Route(
    "/api/tournaments",
    "Public tournaments",
    TournamentPage,
    {
        **_FILTERS,
        "status": one_of(
            "`finished` for past ones, latest first; by default the others, soonest first",
            "finished",
        ),
        **KEYED_PAGE_QUERY,
    },
)
GET_CALENDAR = Route(
    "/api/tournaments.ics",
    "Public tournaments as an iCalendar",
    query=_FILTERS,
    media_type="text/calendar",
)
GET_TOURNAMENT = Route(
    "/api/tournaments/{tournament}",
    "One tournament, public or private",
    Tournament,
    _GAMES,
)
GET_TOURNAMENT_DATE = Route(
    "/api/tournaments/{tournament}/event.ics",
    "One tournament as an iCalendar",
    media_type="text/calendar",
)
GET_STANDINGS_CSV = Route(
    "/api/tournaments/{tournament}/standings.csv", "Its standings", media_type="text/csv"
)
GET_GAMES_CSV = Route("/api/tournaments/{tournament}/games.csv", "Its games", media_type="text/csv")
GET_TOURNAMENT_REPLAYS = Route(
    "/api/tournaments/{tournament}/replays.zip",
    "The replay files of its finished games",
    query=_GAMES,
    media_type="application/zip",
)
GET_TROPHIES = Route(
    "/api/users/{user}/trophies", "A user's podium places, latest first", Trophies, KEYED_PAGE_QUERY
)
GET_SEASON = Route(
    "/api/clans/{clan}/season",
    "A clan's table, made from its events",
    Season,
    {
        "season": matching(
            "A year and a quarter, such as `2027-1`; by default the current one",
            " *[12][0-9]{3}-[Qq]?[1-4] *",
            "a year and a quarter, such as 2027-1",
        )
    },
)
