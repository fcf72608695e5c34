"""The legal moves, each list starting with the default."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from wyrmhall.games.dragons_breath.shapes import Action, Colour, Hoard, Lift, Place, Shift, Space
from wyrmhall.games.dragons_breath.state import Amulet, State, Stones

_LIFTS: tuple[Lift, ...] = ({"lift": "gently"}, {"lift": "briskly"})


def legal_moves(state: State, seat: int) -> Sequence[Action]:
    if state.phase == "lift":
        return _LIFTS
    if seat == state.fire_breather:
        return hoards(state.fallen, state.egg_fell)
    amulets = state.players[seat].amulets
    moves: list[Action] = [*placements(amulets, state.fallen)]
    if not moves:
        moves = [{"set_aside": stone} for stone in dict.fromkeys(state.fallen)]
    return moves + _shifts(amulets)


@lru_cache(maxsize=2048)
def hoards(fallen: Stones, egg_fell: bool) -> tuple[Hoard, ...]:
    handfuls = [*combinations(fallen, 1), *(() if egg_fell else combinations(fallen, 2))]
    return tuple(_hoard(stones) for stones in dict.fromkeys(handfuls))


@cache
def _hoard(stones: Stones) -> Hoard:
    return {"hoard": list(stones)}


def placements(amulets: list[Amulet], fallen: Stones) -> list[Place]:
    colours = dict.fromkeys(fallen)
    return [
        {"place": stone, "amulet": amulet.card, "space": space}
        for amulet in amulets
        for space in dict.fromkeys(amulet.gaps())
        for stone in colours
        if fits(stone, space)
    ]


def _shifts(amulets: list[Amulet]) -> list[Shift]:
    return [
        shift(stone, source, from_space, target, space)
        for source in amulets
        for stone, from_space in dict.fromkeys(lying[1:] for lying in source.movable())
        for target in amulets
        if target is not source
        for space in dict.fromkeys(target.gaps())
        if fits(stone, space)
    ]


def shift(stone: Colour, source: Amulet, from_space: Space, target: Amulet, space: Space) -> Shift:
    return {
        "shift": stone,
        "from_amulet": source.card,
        "from_space": from_space,
        "amulet": target.card,
        "space": space,
    }


def fits(stone: Colour, space: Space) -> bool:
    return space == stone or space == "rainbow"
