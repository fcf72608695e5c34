"""The legal moves. The lists of plays are cached and shared between matches."""

from functools import cache
from itertools import combinations
from typing import cast

from wyrmhall.games.dragonheart.components import DECK, HAND_SIZE, SLOTS, TAKES
from wyrmhall.games.dragonheart.shapes import Picture, Play
from wyrmhall.games.dragonheart.state import State


def legal_moves(state: State, seat: int) -> list[Play]:
    """Every play from the hand, starting with a single card of the lowest value."""
    held: dict[Picture, tuple[int, ...]] = {}
    for picture, value in state.players[seat].hand:
        held[picture] = held[picture] + (value,) if picture in held else (value,)
    moves: list[Play] = []
    lowest = None
    for picture, values in held.items():
        slots = SLOTS[picture]
        plays = _plays(picture, values, slots and slots - len(state.spaces[picture]))
        if lowest is None or values[0] < lowest:
            lowest = values[0]
            moves[:0] = plays
        else:
            moves += plays
    return moves


def every_play() -> list[Play]:
    """Every play that can ever be legal, some more than once."""
    return [
        play
        for picture, slots in SLOTS.items()
        for free_slots in range(bool(slots), slots + 1)
        for play in _plays(picture, tuple(v for p, v in DECK if p == picture), free_slots)
        if len(play["values"]) <= HAND_SIZE + 1
    ]


@cache
def _plays(picture: Picture, held: tuple[int, ...], free_slots: int) -> tuple[Play, ...]:
    """Every play from `held`, fewest and lowest cards first. `free_slots` is 0 for a stack."""
    plays: list[Play] = []
    for count in range(1, (free_slots or len(held)) + 1):
        fires = free_slots in (0, count)
        for values in sorted(set(combinations(held, count))):
            play: Play = {"play": picture, "values": list(values)}
            if fires and len(TAKES[picture]) > 1:
                plays += [cast(Play, {**play, "take": take}) for take in TAKES[picture]]
            else:
                plays.append(play)
    return tuple(plays)
