"""Where a dragon may go."""

from collections.abc import Sequence
from functools import cache

from wyrmhall.engine import Move
from wyrmhall.games.dragonlance.board import (
    BEHIND_WALL,
    COURTYARD,
    HEXES,
    NEIGHBOURS,
    OPEN,
    TOWER,
    TWO_AWAY,
    Hex,
)
from wyrmhall.games.dragonlance.components import (
    CEILING,
    CITADEL_DOOR,
    CROSSINGS,
    GATE_HEIGHT,
    STAFF_ALTITUDE,
)
from wyrmhall.games.dragonlance.state import Dragon, State

Edges = tuple[frozenset[Hex], ...]

# A dragon in one of these places must leave it before any other move, in this order.
OWING = ("tower", "water", "citadel")


@cache
def fly(dragon: str, to: Hex) -> Move:
    return {"action": "fly", "dragon": dragon, "to": to}


@cache
def climb(dragon: str, altitude: int) -> Move:
    return {"action": "climb", "dragon": dragon, "altitude": altitude}


@cache
def descend(dragon: str, altitude: int) -> Move:
    return {"action": "descend", "dragon": dragon, "altitude": altitude}


def is_clear(state: State, dragon: Dragon, place: Hex) -> bool:
    """Whether `place` is free, not closed by Fear, and allowed by the courtyard's colour limit."""
    if place in state.occupant or (place in state.turn.closed and dragon.id != state.lancer):
        return False
    if place in COURTYARD and dragon.hex not in COURTYARD:
        return not any(other.hex in COURTYARD for other in state.members(dragon.colour))
    return True


def is_building(state: State, place: Hex) -> bool:
    return place == TOWER or place in state.citadels


def can_hover(state: State, dragon: Dragon, place: Hex, altitude: int) -> bool:
    """Whether the dragon may be in the air at that hex and altitude, however it gets there."""
    return (
        is_clear(state, dragon, place)
        and not is_building(state, place)
        and altitude >= state.floor(place)
    )


def _may_cross(edges: Edges, origin: Hex, to: Hex) -> bool:
    return len(edges) < CROSSINGS or edges.count(frozenset((origin, to))) < CROSSINGS


def exits(state: State, dragon: Dragon, origin: Hex, altitude: int, edges: Edges) -> list[Hex]:
    """The adjacent hexes that it may enter, given walls, gates and the edges already crossed."""
    inside = origin in COURTYARD
    exits = []
    for to in OPEN[origin]:
        through_gate = inside != (to in COURTYARD)
        if through_gate and (altitude > GATE_HEIGHT or not _has_key(state, dragon, origin)):
            continue
        if is_clear(state, dragon, to) and _may_cross(edges, origin, to):
            exits.append(to)
    return exits


def _has_key(state: State, dragon: Dragon, origin: Hex) -> bool:
    return origin in COURTYARD or origin == state.gate(dragon.colour)


def _may_land(state: State, dragon: Dragon, building: Hex) -> bool:
    if building == TOWER:
        return dragon.altitude == CEILING and not state.lancer
    return (
        dragon.altitude == CITADEL_DOOR
        and dragon.id != state.lancer
        and not state.citadels[building].guest
        and state.turn.left.get(dragon.id) != building
    )


def _can_get_down(
    state: State, dragon: Dragon, place: Hex, altitude: int, rising: bool, points: int, edges: Edges
) -> bool:
    """Whether, from above the ceiling, `points` will bring it back to 10 in the open air."""
    if points < altitude - CEILING:
        return False
    if not rising and not is_building(state, place):
        return True
    onward = exits(state, dragon, place, altitude, edges)
    if dragon.hex in OPEN[place] and _may_return(state, dragon, place, edges):
        onward.append(dragon.hex)
    return any(
        _can_get_down(
            state, dragon, to, altitude, False, points - 1, (*edges, frozenset((place, to)))
        )
        for to in onward
    )


def _may_return(state: State, dragon: Dragon, place: Hex, edges: Edges) -> bool:
    """Whether it could come back to the hex that it is in now, once that is vacated."""
    closed = dragon.hex in state.turn.closed and dragon.id != state.lancer
    return not closed and _may_cross(edges, place, dragon.hex)


def steps(state: State, dragon: Dragon, spare_markers: int) -> list[Move]:
    """Every step that the dragon could pay a point for."""
    turn, name, here, altitude = state.turn, dragon.id, dragon.hex, dragon.altitude
    if not turn.points or name in turn.halted:
        return []
    if altitude == 0:
        return [climb(name, 1)] if spare_markers > 0 else []
    edges, after = turn.crossed.get(name, ()), turn.points - 1
    moves = []
    for to in exits(state, dragon, here, altitude, edges):
        if altitude > CEILING:
            then = (*edges, frozenset((here, to)))
            allowed = _can_get_down(state, dragon, to, altitude, False, after, then)
        elif is_building(state, to):
            allowed = _may_land(state, dragon, to)
        else:
            allowed = altitude >= state.floor(to)
        if allowed:
            moves.append(fly(name, to))
    if dragon.place != "air":
        return moves
    trend = turn.trend.get(name, 0)
    if (
        trend >= 0
        and spare_markers > 0
        and (
            altitude < CEILING
            or _can_get_down(state, dragon, here, altitude + 1, True, after, edges)
        )
    ):
        moves.append(climb(name, altitude + 1))
    if trend <= 0 and _may_descend(state, dragon):
        moves.append(descend(name, altitude - 1))
    return moves


def _may_descend(state: State, dragon: Dragon) -> bool:
    if is_building(state, dragon.hex):
        return dragon.altitude - 1 > CEILING
    return dragon.altitude > state.floor(dragon.hex) or (
        dragon.id == state.lancer and dragon.hex in state.lair(dragon.colour)
    )


def owed_steps(state: State, horde: Sequence[Dragon], spare_markers: int) -> list[Move]:
    """The steps that must come before anything else, if any can be taken."""
    for dragon in horde:
        if dragon.altitude > CEILING:
            return steps(state, dragon, spare_markers)
    for place in OWING:
        owed = [
            step
            for dragon in horde
            if dragon.place == place
            for step in steps(state, dragon, spare_markers)
        ]
        if owed:
            return owed
    return []


def passwall_hexes(state: State, dragon: Dragon) -> list[Hex]:
    if not state.turn.points or dragon.id in state.turn.halted:
        return []
    edges = state.turn.crossed.get(dragon.id, ())
    return [
        to
        for to in BEHIND_WALL[dragon.hex]
        if is_clear(state, dragon, to) and _may_cross(edges, dragon.hex, to)
    ]


def highest_reach(state: State, dragon: Dragon) -> int:
    """The highest altitude that a spell or the Staff can lift it to, given the spare markers."""
    return min(CEILING, dragon.altitude + max(0, state.spare_markers()))


def teleport_hexes(state: State, dragon: Dragon) -> list[Hex]:
    top = highest_reach(state, dragon)
    hexes = [place for place in HEXES if can_hover(state, dragon, place, top)]
    if not state.lancer and is_clear(state, dragon, TOWER):
        hexes.append(TOWER)
    return hexes


def refuges(state: State, dragon: Dragon) -> list[Hex]:
    """Where it may flee from the caster of Fear."""
    edges = state.turn.crossed.get(dragon.id, ())
    return [
        to
        for to in exits(state, dragon, dragon.hex, dragon.altitude, edges)
        if to not in NEIGHBOURS[state.feared] and can_hover(state, dragon, to, dragon.altitude)
    ]


def push_hexes(state: State, dragon: Dragon) -> list[Hex]:
    return [to for to in OPEN[dragon.hex] if can_hover(state, dragon, to, dragon.altitude)]


def staff_hexes(state: State, dragon: Dragon) -> list[Hex]:
    if highest_reach(state, dragon) < STAFF_ALTITUDE:
        return []
    return [
        to
        for to in TWO_AWAY[dragon.hex]
        if (to in COURTYARD) == (dragon.hex in COURTYARD)
        and can_hover(state, dragon, to, STAFF_ALTITUDE)
    ]
