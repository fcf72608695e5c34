"""What a play is worth by rule of thumb."""

from wyrmhall.games.dragonheart.components import SLOTS, TAKES
from wyrmhall.games.dragonheart.shapes import Picture, Play
from wyrmhall.games.dragonheart.state import State

DRAGON_WORTH = 4
"""The Great Dragon's value in points. It counts twice when taken from the opponent."""
KEEP: dict[Picture, float] = {"fire_dragon": 1.5, "sorceress": 2, "troll": 1, "knight": 0.5}
"""The value in points of keeping a card in hand for a better capture later."""
BAIT = 0.4
"""The share of the points laid on a space that the opponent is expected to collect."""
FILLED_BY_OPPONENT: dict[Picture, tuple[float, ...]] = {
    "dwarf": (0, 0.6, 0.2, 0, 0),
    "knight": (0, 0.4, 0.05),
    "huntress": (0, 0.4, 0.05, 0),
    "ship": (0, 0.45, 0.1, 0),
}
"""Roughly the chance that the opponent can fill a space, by its number of free slots."""


def worth(state: State, seat: int, play: Play) -> float:
    """About how many points a play gains on the opponent. It looks at no hidden card."""
    picture, values = play["play"], play["values"]
    points, slots = sum(values), SLOTS[picture]
    free = slots - len(state.spaces[picture])
    if "take" in play:
        prize = _stack_worth(state, seat, play["take"])
    else:
        prize = prize_for(state, seat, picture) + (points if picture == "dwarf" else 0)
    fills = not slots or len(values) == free
    if state.last_turn:
        return prize if fills else 0

    cost = KEEP.get(picture, 0) * len(values)
    if not slots:
        if picture == "petrified_dragon" and not state.spaces[picture]:
            points += _dragon_worth(state, 1 - seat)
        return prize - cost - BAIT * points
    if fills:
        return prize - cost
    risk = FILLED_BY_OPPONENT[picture]
    return -cost - prize * (risk[free - len(values)] - risk[free]) - BAIT * points / slots


def prize_for(state: State, seat: int, picture: Picture) -> int:
    """The points that triggering this space's effect would collect now."""
    if picture == "dwarf":
        return sum(state.spaces[picture])
    if picture == "ship":
        return sum([value for _, value in state.below_ship])
    return max([0] + [_stack_worth(state, seat, source) for source in TAKES[picture]])


def _stack_worth(state: State, seat: int, source: Picture) -> int:
    points = sum(state.spaces[source])
    if points and source == "petrified_dragon":
        return points + _dragon_worth(state, seat)
    return points


def _dragon_worth(state: State, taker: int) -> int:
    if state.dragon is None:
        return DRAGON_WORTH
    return 0 if state.dragon == taker else 2 * DRAGON_WORTH
