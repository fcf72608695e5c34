"""Points. A game is worth the share of its opponents that a side beat, with a tie as half.

So a win is 1 and the average is a half at a table of any size. Sums are kept in whole units,
because equal scores made of thirds would differ as floats.
"""

from functools import lru_cache
from math import lcm

from wyrmhall.features.tournaments.model import ABSENT, Game, Rules
from wyrmhall_protocol.limits import MAX_SEATS

POINT = 2 * lcm(*range(1, MAX_SEATS))
"""The units in one point."""


def as_points(units: float) -> float:
    return round(units / POINT, 4)


def is_duel(rules: Rules) -> bool:
    return rules.sizes == (2,)


@lru_cache(maxsize=4096)
def takings(places: tuple[int, ...]) -> tuple[tuple[int, int, int], ...]:
    """Each side that came, with each opponent and the units it took from them, by position."""
    stake = POINT // max(len(places) - 1, 1)
    return tuple(
        (side, other, stake // 2 if own == theirs else stake * (theirs == ABSENT or own < theirs))
        for side, own in enumerate(places)
        for other, theirs in enumerate(places)
        if side != other and own != ABSENT
    )


@lru_cache(maxsize=4096)
def _table_units(places: tuple[int, ...]) -> tuple[int, ...]:
    units = [0] * len(places)
    for side, _, taken in takings(places):
        units[side] += taken
    return tuple(units)


def _bye_units(rules: Rules) -> int:
    if rules.format == "league":
        # A whole schedule rests everyone equally often. One of another length may not.
        return 0 if rules.rounds is None else POINT // 2
    # Among many seats a win is rare, so a Swiss bye is worth the average result.
    return POINT // 2 if rules.format == "swiss" and not is_duel(rules) else POINT


def units_of(rules: Rules, game: Game) -> tuple[int, ...]:
    if game.places is None:
        return (0,) * len(game.sides)
    if len(game.places) > 1:
        return _table_units(game.places)
    return (0 if game.places[0] == ABSENT else _bye_units(rules),)
