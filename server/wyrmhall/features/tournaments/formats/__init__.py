"""Pairing and scoring. Every function is pure, and gives the same answer for the same field."""

from collections.abc import Collection, Sequence

from wyrmhall.features.tournaments.model import ClanLine, Field, Game, Line, Rules


def planned_rounds(field: Field) -> int:
    """How many rounds a tournament has if it starts with these entrants. An arena has one."""
    raise NotImplementedError


def pair_round(field: Field, number: int) -> list[Game]:
    """The round's games, once all earlier ones have results. It may take seconds.

    Byes and walkovers come with their places. It is empty only if nothing is left to play.
    """
    raise NotImplementedError


def pair_arena(field: Field, free: Sequence[int], patient: Collection[int] = ()) -> list[Game]:
    """New games for the `free` entrants, who are given with the longest wait first.

    Those who are `patient` wait for more company sooner than take a repeat or a smaller table.
    """
    raise NotImplementedError


def continue_series(field: Field) -> list[Game]:
    """The next games of a knockout's undecided series. The other formats have none."""
    raise NotImplementedError


def points_of(rules: Rules, game: Game) -> list[float]:
    """What each side has from a game with a result."""
    raise NotImplementedError


def tiebreak_names(rules: Rules) -> list[str]:
    raise NotImplementedError


def standings(field: Field) -> list[Line]:
    """Every entrant, best first."""
    raise NotImplementedError


def clan_standings(field: Field) -> list[ClanLine]:
    raise NotImplementedError
