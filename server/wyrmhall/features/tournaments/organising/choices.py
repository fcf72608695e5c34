"""Checks what an organiser has chosen, and fills in the rest."""

from collections.abc import Mapping
from typing import Any

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.dates import find_zone
from wyrmhall.engine import Game, SetupError
from wyrmhall.features.tournaments.formats import MAX_LEAGUE_ENTRANTS
from wyrmhall.features.tournaments.model import Rules
from wyrmhall.features.tournaments.organising.limits import MOST_DAYS_AHEAD
from wyrmhall.features.tournaments.terms import Terms
from wyrmhall.match.clocks import rated_clock
from wyrmhall.match.games import find_game, level_options
from wyrmhall.tables.casters import cast_delay
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS, Clock
from wyrmhall_protocol.topics.organising import TournamentCreate
from wyrmhall_protocol.topics.tournaments import MAX_PLAYERS, Format

BEST_SCORES, BOARDS, WINDOW_DAYS = 5, 4, 7
CHALLENGE_BOARDS = range(3, 6)
LONGEST_ROUND_MS = 90 * DAY_MS

_BREAK_MS: Mapping[Format, int] = {"swiss": 30_000, "knockout": 30_000, "arena": 5_000}
_ONLY_FOR: Mapping[str, tuple[Format, ...]] = {
    "duration_ms": ("arena",),
    "window_days": ("league", "clan_match"),
    "best_of": ("knockout",),
    "clans": ("arena", "clan_match"),
    "best_scores": ("arena",),
    "boards": ("clan_match",),
    "challenge": ("clan_match",),
}
_NOT_FOR_CHALLENGES = ("starts_at", "weekly", "clan", "code", "casters")


def terms_of(request: TournamentCreate, rated_turn_ms: int) -> Terms:
    _require_sense(request)
    game = find_game(request.game)
    options = level_options(game, request.seats, request.options)
    team_size = _team_size(game, request.seats, options)
    if team_size is None:
        raise Refusal("bad_request", "a tournament needs a game with opposing sides")
    sizes = _sizes(request, game, options, team_size)
    clock = _clock(request, game, rated_turn_ms)
    round_ms = request.round_ms or _round_ms(game, request.seats, options, clock)
    is_league = request.format == "league"
    usual_window = -(-round_ms // DAY_MS) if clock.slow else WINDOW_DAYS
    most = min(request.max_players, MAX_LEAGUE_ENTRANTS * team_size if is_league else MAX_PLAYERS)
    if most < sizes[-1] * team_size:
        raise Refusal("bad_request", "`max_players` is too few to fill a table")
    return Terms(
        rules=_rules(request, sizes),
        seats=request.seats,
        options=options,
        clock=clock,
        team_size=team_size,
        rated=request.rated,
        break_ms=_BREAK_MS.get(request.format, 0) if request.break_ms is None else request.break_ms,
        no_show_ms=request.no_show_ms or MINUTE_MS,
        round_ms=round_ms,
        duration_ms=(request.duration_ms or HOUR_MS) if request.format == "arena" else 0,
        window_days=request.window_days or (usual_window if is_league or request.challenge else 0),
        delay_ms=cast_delay(request.casters, request.delay_ms),
        admits=request.admits,
        max_players=most,
        members_only=request.members_only and not request.clans,
        min_rating=request.min_rating,
        max_rating=request.max_rating,
        time_zone=_zone(request),
        first_at=request.starts_at,
    )


def checked_start(starts_at: int, now: int) -> int:
    """The minute that has just begun still counts as now."""
    if not now - 2 * MINUTE_MS <= starts_at <= now + MOST_DAYS_AHEAD * DAY_MS:
        raise Refusal("bad_request", "the start must be between now and a year from now")
    return starts_at


def _require_sense(request: TournamentCreate) -> None:
    """Refuse what would mislead if it were ignored."""
    for field, formats in _ONLY_FOR.items():
        value = getattr(request, field)
        if value and request.format not in formats and (field, value) != ("best_of", 1):
            raise Refusal("bad_request", f"`{field}` is only for the format {' or '.join(formats)}")
    is_battle = request.clans or request.best_scores or request.format == "clan_match"
    if is_battle and len(set(request.clans or ())) < 2:
        raise Refusal("bad_request", "a battle needs two or more `clans`")
    if request.members_only and not (request.clan or request.clans):
        raise Refusal("bad_request", "`members_only` needs a `clan`")
    if request.max_rating is not None and (request.min_rating or 0) > request.max_rating:
        raise Refusal("bad_request", "the lowest rating is above the highest")
    if request.challenge:
        _require_fair_challenge(request)


def _require_fair_challenge(request: TournamentCreate) -> None:
    if len(set(request.clans or ())) != 2:
        raise Refusal("bad_request", "a `challenge` is between two `clans`")
    if (request.boards or BOARDS) not in CHALLENGE_BOARDS:
        raise Refusal("bad_request", "a `challenge` has three to five `boards`")
    chosen = {name: getattr(request, name) for name in _NOT_FOR_CHALLENGES}
    # With few places, the challenger's members could take them all before the others had heard.
    chosen["max_players"] = request.max_players < MAX_PLAYERS
    for field, value in chosen.items():
        if value:
            raise Refusal("bad_request", f"a `challenge` cannot have `{field}`")


def _rules(request: TournamentCreate, sizes: tuple[int, ...]) -> Rules:
    is_arena_battle = request.clans and request.format == "arena"
    return Rules(
        request.format,
        sizes,
        # An arena lasts for a time, and a knockout until one is left.
        rounds=None if request.format in ("arena", "knockout") else request.rounds,
        best_of=request.best_of or 1,
        clans=tuple(dict.fromkeys(request.clans or ())),
        best_scores=(request.best_scores or BEST_SCORES) if is_arena_battle else 0,
        boards=(request.boards or BOARDS) if request.format == "clan_match" else 0,
    )


def _team_size(game: Game[Any], seats: int, options: Mapping[str, Any]) -> int | None:
    """The players of one entrant. Where teams are unequal, each player enters alone."""
    lengths = [len(team) for team in game.teams(seats, options)]
    if len(lengths) < 2:
        return None
    return lengths[0] if len(set(lengths)) == 1 else 1


def _sizes(
    request: TournamentCreate, game: Game[Any], options: Mapping[str, Any], team_size: int
) -> tuple[int, ...]:
    """By default every smaller table is allowed, so that any turnout can play."""

    def fits(seats: int) -> bool:
        try:
            return _team_size(game, seats, game.resolve_options(seats, options)) == 1
        except SetupError:
            return False

    smaller = [seats for seats in game.seats if seats < request.seats and team_size == 1]
    possible = [request.seats, *sorted(filter(fits, smaller), reverse=True)]
    least = possible[-1] if request.least_seats is None else request.least_seats
    if least not in possible:
        raise Refusal(
            "bad_request", f"`least_seats` must be {' or '.join(map(str, reversed(possible)))} here"
        )
    return tuple(seats // team_size for seats in possible if seats >= least)


def _clock(request: TournamentCreate, game: Game[Any], rated_turn_ms: int) -> Clock:
    clock = request.clock or Clock(*game.clock)
    if clock.turn_ms + clock.bank_ms == 0:
        raise Refusal("bad_request", "a `clock` needs some `turn_ms` or `bank_ms`")
    if clock.slow and request.format == "arena":
        raise Refusal("bad_request", "an arena is played live, so it cannot have a slow clock")
    return rated_clock(clock, Clock(*game.clock), rated_turn_ms) if request.rated else clock


def _round_ms(game: Game[Any], seats: int, options: Mapping[str, Any], clock: Clock) -> int:
    """Generous, since it is there to stop one table from holding up all the others."""
    banks = seats * clock.bank_ms
    if clock.slow:
        days = -(-(20 * seats * clock.turn_ms + banks) // DAY_MS)
        return min(days * DAY_MS, LONGEST_ROUND_MS)
    fitting = [each for each in game.presets if each.options.items() <= options.items()]
    preset = max(fitting, key=lambda each: len(each.options), default=None)
    usual = preset.minutes * seats / min(preset.seats) if preset else 15 * seats
    slower = max(1, clock.turn_ms / max(game.clock[0], 1000))
    minutes = max(2 * usual * slower + banks / MINUTE_MS, 15)
    return min(5 * round(minutes / 5) * MINUTE_MS, DAY_MS)


def _zone(request: TournamentCreate) -> str:
    """An unknown zone matters only to a tournament that repeats."""
    zone = find_zone(request.time_zone or "UTC")
    if zone is None and request.weekly:
        raise Refusal("bad_request", "`time_zone` must be a name such as Europe/Paris")
    return zone or "UTC"
