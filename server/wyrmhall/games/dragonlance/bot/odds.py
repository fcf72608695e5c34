"""The exact chances of a fight."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from wyrmhall.games.dragonlance.board import Hex
from wyrmhall.games.dragonlance.components import CAPTURE_DEFENCE, DIE
from wyrmhall.games.dragonlance.state import Dragon, State

CAPTURE_OVER_KILL = 1.4
"""The value of capturing the lance, as a multiple of the value of killing the Lancer."""

_FACES = range(1, DIE + 1)
_DICE = {
    False: Counter(_FACES),
    True: Counter(max(one, other) for one in _FACES for other in _FACES),
}


class Blow(NamedTuple):
    win: float
    kill: float
    levels: float
    """The mean fall, counting only falls that are survived."""


def height(state: State, dragon: Dragon, place: Hex, altitude: int) -> int:
    """The smallest loss in a fight that would crash the dragon there."""
    return altitude - state.floor(place) + 1 + dragon.gear.armour


@cache
def blow(edge: int, height: int, best_of_two: bool = False, against_two: bool = False) -> Blow:
    """One side's odds. `edge` is its net modifier, and a win by `height` or more kills."""
    own, other = _DICE[best_of_two], _DICE[against_two]
    throws = own.total() * other.total()
    win = kill = levels = 0
    for mine, ways in own.items():
        for theirs, other_ways in other.items():
            margin, count = mine + edge - theirs, ways * other_ways
            if margin > 0:
                win += count
                kill += count * (margin >= height)
                levels += count * margin * (margin < height)
    return Blow(win / throws, kill / throws, levels / throws)


@cache
def peril(cost: int, edge: int, height: int, has_lance: bool) -> float:
    """The share of its worth that a dragon may lose to an enemy who is `cost` points away.

    The enemy is taken to spend its whole roll, whenever that is enough to arrive.
    """
    total = 0.0
    for roll in range(max(1, cost), DIE + 1):
        capture = blow(edge + roll - CAPTURE_DEFENCE, height).win if has_lance else 0.0
        total += max(blow(edge + roll, height).kill, capture * CAPTURE_OVER_KILL)
    return total / DIE


@cache
def totals(rolls: int) -> dict[int, float]:
    """The chance of each sum of that many movement rolls."""
    if not rolls:
        return {0: 1.0}
    chances: dict[int, float] = {}
    for before, chance in totals(rolls - 1).items():
        for face in _FACES:
            chances[before + face] = chances.get(before + face, 0.0) + chance / DIE
    return chances


@cache
def outruns(need: int, rivals_need: int) -> float:
    """The chance of covering `need` points before a rival, who rolls first, covers its own."""
    if need <= 0:
        return 1.0
    return sum(1 - outruns(rivals_need - roll, need) for roll in _FACES) / DIE
