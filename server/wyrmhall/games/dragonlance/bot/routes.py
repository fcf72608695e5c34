"""How many points it takes to get somewhere."""

from functools import lru_cache
from typing import NamedTuple

from wyrmhall.games.dragonlance import flight
from wyrmhall.games.dragonlance.board import COURTYARD, OPEN, TOWER, Hex
from wyrmhall.games.dragonlance.components import GATE_HEIGHT
from wyrmhall.games.dragonlance.state import Dragon, State


def _passable(gate: Hex, origin: Hex, to: Hex) -> bool:
    return to not in COURTYARD or origin in COURTYARD or origin == gate


@lru_cache(maxsize=512)
def hex_counts(gate: Hex, ends: tuple[Hex, ...], outward: bool = False) -> dict[Hex, int]:
    """Each hex's steps to the nearest of `ends` (from it, if `outward`), on an empty board.

    `gate` is the only hex from which the courtyard may be entered.
    """
    counts = dict.fromkeys(ends, 0)
    queue = list(ends)
    for place in queue:
        for near in OPEN[place]:
            origin, to = (place, near) if outward else (near, place)
            if near not in counts and _passable(gate, origin, to):
                counts[near] = counts[place] + 1
                if near != TOWER:
                    queue.append(near)
    return counts


def level_count(start: int, end: int, through_gate: bool) -> int:
    if through_gate and start > GATE_HEIGHT:
        return start - GATE_HEIGHT + abs(GATE_HEIGHT - end)
    return abs(start - end)


class Goal(NamedTuple):
    """A destination and altitude. `offset` is added to its cost, to rank it against other goals."""

    counts: dict[Hex, int]
    inside: bool
    altitude: int
    offset: float = 0

    @classmethod
    def at(cls, gate: Hex, ends: tuple[Hex, ...], altitude: int, offset: float = 0) -> "Goal":
        return cls(hex_counts(gate, ends), ends[0] in COURTYARD, altitude, offset)

    def cost(self, place: Hex, altitude: int) -> float:
        levels = level_count(altitude, self.altitude, self.inside != (place in COURTYARD))
        return self.counts[place] + levels + self.offset


def way_to(goal: Goal, place: Hex, altitude: int) -> list[tuple[Hex, int]]:
    """The hex and altitude after each point of a direct flight, changing level when it must."""
    way = []
    while goal.counts[place] or altitude != goal.altitude:
        closer = [to for to in OPEN[place] if goal.counts[to] == goal.counts[place] - 1]
        onward = closer[0] if closer else place
        if (place in COURTYARD) != (onward in COURTYARD) and altitude > GATE_HEIGHT:
            altitude -= 1
        elif not closer:
            altitude += 1 if altitude < goal.altitude else -1
        elif altitude == 0:
            altitude = 1
        else:
            place = onward
        way.append((place, altitude))
    return way


class Route(NamedTuple):
    path: tuple[Hex, ...]
    through_gate: bool


def routes(state: State, dragon: Dragon) -> dict[Hex, Route]:
    """The shortest way to each hex within this turn's points, round whatever is in the way."""
    found = {dragon.hex: Route((), False)}
    if dragon.id in state.turn.halted:
        return found
    altitude, edges = max(1, dragon.altitude), state.turn.crossed.get(dragon.id, ())
    queue = [dragon.hex]
    for place in queue:
        path, through_gate = found[place]
        if len(path) >= state.turn.points:
            break
        for to in flight.exits(state, dragon, place, min(altitude, GATE_HEIGHT), edges):
            if to not in found and state.floor(to) <= altitude:
                crossing = (to in COURTYARD) != (place in COURTYARD)
                found[to] = Route((*path, to), through_gate or crossing)
                if not flight.is_building(state, to):
                    queue.append(to)
    return found
