"""A dragon's chance of stopping the Lancer before it gets home."""

import math
from functools import cache, lru_cache

from wyrmhall.games.dragonlance.board import COURTYARD, Hex
from wyrmhall.games.dragonlance.bot import odds
from wyrmhall.games.dragonlance.bot.routes import Goal, hex_counts, level_count
from wyrmhall.games.dragonlance.components import DIE, GATE_HEIGHT, LANCE_BONUS

Spot = tuple[Hex, int]

HORIZON = 6
FADE = 0.6
"""The discount on an attack for each turn of delay, since the chaser may not survive."""


@cache
def _later_shots(along: int, cost: int, edge: int) -> float:
    """The chance, after next turn, of hitting a Lancer that stops `along` points on its way."""
    return sum(
        FADE ** (turn - 1)
        * odds.totals(turn).get(along, 0.0)
        * chance
        * odds.peril(max(0, cost - flown), edge, GATE_HEIGHT, True)
        for turn in range(2, HORIZON + 1)
        if along in odds.totals(turn)
        for flown, chance in odds.totals(turn - 1).items()
        if cost - flown <= DIE
    )


class Chase:
    """Estimates one horde's chance of stopping a Lancer that flies straight home."""

    def __init__(
        self, gate: Hex, edge: int, lancer: tuple[Hex, Spot] | None, way: tuple[Spot | None, ...]
    ) -> None:
        """`way` is the Lancer's spot after each point, or `None` until it has taken the lance."""
        self._edge, self._lancer = edge, lancer
        self._stops = [
            (along, Goal.at(gate, (spot[0],), spot[1], -1))
            for along, spot in enumerate(way, 1)
            if spot
        ]
        self._known: dict[Spot, float] = {}

    def chance(self, place: Hex, altitude: int) -> float:
        """The chance that a dragon at this spot stops the Lancer, if the Lancer moves first."""
        if (place, altitude) not in self._known:
            self._known[place, altitude] = self._work_out(place, altitude)
        return self._known[place, altitude]

    def _work_out(self, place: Hex, altitude: int) -> float:
        lives = self._survival(place, altitude)
        soon = later = 0.0
        for along, stop in self._stops:
            cost = int(stop.cost(place, altitude))
            if along <= DIE and cost <= DIE:
                soon += lives[along - 1] * odds.peril(cost, self._edge, stop.altitude, True) / DIE
            later += _later_shots(along, cost, self._edge)
        return 1 - math.exp(-soon - later * sum(lives) / DIE)

    def _survival(self, place: Hex, altitude: int) -> list[float]:
        """For each roll, the chance that the Lancer does not kill a chaser at this spot first."""
        if not self._lancer or not altitude:
            return [1.0] * DIE
        gate, (origin, level) = self._lancer
        through_gate = (origin in COURTYARD) != (place in COURTYARD)
        steps = hex_counts(gate, (origin,), True)[place] - 1
        cost = steps + level_count(level, altitude, through_gate)
        return [
            1.0 if roll < cost else 1 - odds.blow(LANCE_BONUS + roll, altitude).kill
            for roll in range(1, DIE + 1)
        ]


# The Lancer stands still through the chaser's turn, so all its steps share one Chase.
chase = lru_cache(maxsize=16)(Chase)
