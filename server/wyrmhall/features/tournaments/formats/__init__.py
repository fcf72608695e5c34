"""Pairing and scoring. Every function is pure, and gives the same answer for the same field.

docs/tournament-formats.md has the rules.
"""

from collections.abc import Collection, Sequence

from wyrmhall.features.tournaments.formats import (
    arena,
    clan_match,
    knockout,
    league,
    ranking,
    scoring,
    swiss,
)
from wyrmhall.features.tournaments.formats.tiebreaks import TIEBREAKS
from wyrmhall.features.tournaments.model import ClanLine, Field, Game, Line, Rules

MAX_LEAGUE_ENTRANTS = league.MAX_ENTRANTS


def planned_rounds(field: Field) -> int:
    """How many rounds a tournament has if it starts with these entrants. An arena has one."""
    match field.rules.format:
        case "swiss":
            return swiss.planned_rounds(field)
        case "knockout":
            return knockout.planned_rounds(field)
        case "league":
            return league.planned_rounds(field)
        case "clan_match":
            return clan_match.planned_rounds(field)
        case "arena":
            return 1


def pair_round(field: Field, number: int) -> list[Game]:
    """The round's games, once all earlier ones have results. It may take seconds.

    Byes and walkovers come with their places. It is empty only if nothing is left to play.
    """
    match field.rules.format:
        case "swiss":
            return swiss.pair_round(field, number)
        case "knockout":
            return knockout.Knockout(field).pair_round(number)
        case "league":
            return league.pair_round(field, number)
        case "clan_match":
            return clan_match.pair_round(field, number)
        case "arena":
            return []


def pair_arena(field: Field, free: Sequence[int], patient: Collection[int] = ()) -> list[Game]:
    """New games for the `free` entrants, who are given with the longest wait first.

    Those who are `patient` wait for more company sooner than take a repeat or a smaller table.
    """
    return arena.pair(field, free, patient)


def continue_series(field: Field) -> list[Game]:
    """The next games of a knockout's undecided series. The other formats have none."""
    return knockout.Knockout(field).continue_series() if field.rules.format == "knockout" else []


def points_of(rules: Rules, game: Game) -> list[float]:
    """What each side has from a game with a result."""
    return [scoring.as_points(units) for units in scoring.units_of(rules, game)]


def tiebreak_names(rules: Rules) -> list[str]:
    knocks_out = rules.format == "knockout"
    return list(ranking.KNOCKOUT_TIEBREAKS if knocks_out else TIEBREAKS[rules.format])


def standings(field: Field) -> list[Line]:
    """Every entrant, best first."""
    knocks_out = field.rules.format == "knockout"
    return ranking.by_progress(field) if knocks_out else ranking.by_points(field)


def clan_standings(field: Field) -> list[ClanLine]:
    return ranking.of_clans(field)
