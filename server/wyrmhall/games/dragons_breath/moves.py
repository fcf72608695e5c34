"""The legal moves, each list starting with the default."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from wyrmhall.games.dragons_breath.shapes import Action, Colour, Hoard, Lift, Place, Shift, Space
from wyrmhall.games.dragons_breath.state import Amulet, State, Stones, gaps, movable

_LIFTS: tuple[Lift, ...] = ({"lift": "gently"}, {"lift": "briskly"})


def legal_moves(state: State, seat: int) -> Sequence[Action]:
    if state.phase == "lift":
        return _LIFTS
    if seat == state.fire_breather:
        return hoards(state.fallen, state.egg_fell)
    amulets = state.players[seat].amulets
    colours = dict.fromkeys(state.fallen)
    moves: list[Action] = []
    for amulet in amulets:
        empty = gaps(amulet)
        for stone in colours:
            moves += _placements(amulet.card, empty, stone)
    if not moves:
        moves = [{"set_aside": stone} for stone in colours]
    return moves + _shifts(amulets, state.shifts_within)


@lru_cache(maxsize=2048)
def hoards(fallen: Stones, egg_fell: bool) -> tuple[Hoard, ...]:
    handfuls = [*combinations(fallen, 1), *(() if egg_fell else combinations(fallen, 2))]
    return tuple(_hoard(stones) for stones in dict.fromkeys(handfuls))


@cache
def _hoard(stones: Stones) -> Hoard:
    return {"hoard": list(stones)}


@cache
def _placements(card: str, empty: tuple[Space, ...], stone: Colour) -> tuple[Place, ...]:
    return tuple(
        {"place": stone, "amulet": card, "space": space}
        for space in (stone, "rainbow")
        if space in empty
    )


def _shifts(amulets: list[Amulet], within: bool) -> list[Shift]:
    """Within an amulet, a shift to another space of the same kind would change nothing."""
    return [
        shift(stone, source.card, from_space, target.card, place["space"])
        for source in amulets
        for stone, from_space in _kinds_of_stone(source)
        for target in amulets
        for place in _placements(target.card, gaps(target), stone)
        if target is not source or (within and place["space"] != from_space)
    ]


@lru_cache(maxsize=4096)
def _kinds_of_stone(amulet: Amulet) -> tuple[tuple[Colour, Space], ...]:
    """The distinct (stone, space) pairs that can be shifted, so that no move is listed twice."""
    return tuple(dict.fromkeys((stone, space) for _, stone, space in movable(amulet)))


def shift(stone: Colour, source: str, from_space: Space, target: str, space: Space) -> Shift:
    return {
        "shift": stone,
        "from_amulet": source,
        "from_space": from_space,
        "amulet": target,
        "space": space,
    }
