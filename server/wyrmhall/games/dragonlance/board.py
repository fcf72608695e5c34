"""The map. A hex is named by its axial coordinates, as in "3,-1"."""

from wyrmhall.games.dragonlance.components import BOARD

Hex = str

_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
RADIUS: int = BOARD["radius"]
CORNERS = range(6)


def spot(sector: int, out: int, along: int = 0) -> Hex:
    """The hex `out` steps in direction `sector` and `along` steps in the next one clockwise."""
    (q, r), (dq, dr) = _DIRECTIONS[sector % 6], _DIRECTIONS[(sector + 1) % 6]
    return f"{out * q + along * dq},{out * r + along * dr}"


def _ring(radius: int) -> tuple[Hex, ...]:
    return tuple(spot(sector, radius - n, n) for sector in range(6) for n in range(radius))


TOWER = spot(0, 0)
HEXES = (TOWER, *(place for radius in range(1, RADIUS + 1) for place in _ring(radius)))
COORDINATES = {place: (int(place.split(",")[0]), int(place.split(",")[1])) for place in HEXES}


def distance(one: Hex, other: Hex) -> int:
    (q, r), (q2, r2) = COORDINATES[one], COORDINATES[other]
    return (abs(q - q2) + abs(r - r2) + abs(q + r - q2 - r2)) // 2


NEIGHBOURS = {
    place: tuple(near for dq, dr in _DIRECTIONS if (near := f"{q + dq},{r + dr}") in COORDINATES)
    for place, (q, r) in COORDINATES.items()
}
"""In clockwise order."""

TWO_AWAY = {
    place: tuple(
        dict.fromkeys(
            far
            for near in NEIGHBOURS[place]
            for far in NEIGHBOURS[near]
            if far != place and far not in NEIGHBOURS[place]
        )
    )
    for place in HEXES
}

_INSIDE: int = BOARD["courtyard"]
COURTYARD = frozenset(place for place in HEXES if distance(place, TOWER) <= _INSIDE)
"""Everything within the wall, the tower included."""

GATES = tuple((spot(k, _INSIDE), spot(k, _INSIDE + 1)) for k in CORNERS)
"""Each corner's gate, as its inner and outer hex."""
WALLS = tuple(
    (inner, outer)
    for inner in _ring(_INSIDE)
    for outer in NEIGHBOURS[inner]
    if outer not in COURTYARD and (inner, outer) not in GATES
)
_WALLED = frozenset(WALLS) | {(outer, inner) for inner, outer in WALLS}

OPEN = {
    place: tuple(near for near in NEIGHBOURS[place] if (place, near) not in _WALLED)
    for place in HEXES
}
"""The neighbours with no wall between. A gate is open."""

BEHIND_WALL = {
    place: tuple(near for near in NEIGHBOURS[place] if (place, near) in _WALLED) for place in HEXES
}

LAIRS = tuple(
    (
        spot(k - 1, 2, RADIUS - 2),
        spot(k - 1, 1, RADIUS - 1),
        spot(k, RADIUS),
        spot(k, RADIUS - 1, 1),
        spot(k, RADIUS - 2, 2),
    )
    for k in CORNERS
)

CITADEL_TRACK = _ring(BOARD["citadel_ring"])
CITADEL_STARTS = CITADEL_TRACK[:: BOARD["citadel_ring"]]
ONWARD = dict(zip(CITADEL_TRACK, CITADEL_TRACK[1:] + CITADEL_TRACK[:1], strict=True))

TERRAIN: dict[Hex, str] = {
    spot(sector, out, along): kind
    for kind, spots in BOARD["terrain"].items()
    for out, along in spots
    for sector in range(6)
}
FLOORS: dict[Hex, int] = {
    place: BOARD["floors"][kind] for place, kind in TERRAIN.items() if kind in BOARD["floors"]
}
"""The lowest safe altitude over each forest and mountain."""
