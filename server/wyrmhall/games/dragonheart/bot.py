"""Dragonheart's bots: `normal` scores each play by a heuristic; `hard` simulates the best few."""

from wyrmhall.engine import FastRandom, Random
from wyrmhall.games.dragonheart.components import SLOTS, TAKES
from wyrmhall.games.dragonheart.moves import legal_moves
from wyrmhall.games.dragonheart.rules import result, scores, take_turn
from wyrmhall.games.dragonheart.shapes import Picture, Play
from wyrmhall.games.dragonheart.state import State, redeal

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

CANDIDATES = 4
HORIZON = 4
"""How many turns the search simulates after the bot's own."""
PRIOR = 0.3
"""The heuristic's weight in the search's score, to allow for what happens after `HORIZON`."""
WIN_WORTH = 10


def sensible_play(state: State, seat: int) -> Play:
    return max(legal_moves(state, seat), key=lambda play: _worth(state, seat, play))


def _worth(state: State, seat: int, play: Play) -> float:
    """About how many points a play gains on the opponent. It looks at no hidden card."""
    picture, values = play["play"], play["values"]
    points, slots = sum(values), SLOTS[picture]
    free = slots - len(state.spaces[picture])
    if "take" in play:
        prize = _stack_worth(state, seat, play["take"])
    else:
        prize = _prize(state, seat, picture) + (points if picture == "dwarf" else 0)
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


def _prize(state: State, seat: int, picture: Picture) -> int:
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


def searched_play(state: State, seat: int, deals: int, random: Random) -> Play:
    """Simulate the best few plays, all on the same redeals so that luck affects them alike."""
    fast = FastRandom(random.word())
    plays = sorted(legal_moves(state, seat), key=lambda play: -_worth(state, seat, play))
    plays = plays[:CANDIDATES]
    worlds = [redeal(state, seat, fast) for _ in range(deals)]
    return max(
        plays,
        key=lambda play: (
            sum(_play_out(world.copy(), seat, play, fast) for world in worlds) / deals
            + PRIOR * _worth(state, seat, play)
        ),
    )


def _play_out(state: State, seat: int, play: Play, random: Random) -> float:
    """The seat's lead after `play` and `HORIZON` more turns of heuristic play."""
    take_turn(state, seat, play, random)
    for _ in range(HORIZON):
        if state.over:
            break
        take_turn(state, state.turn, sensible_play(state, state.turn), random)
    points = scores(state)
    lead = points[seat] - points[1 - seat]
    if outcome := result(state):
        return lead + WIN_WORTH * ((seat in outcome.winners) - (1 - seat in outcome.winners))
    return lead
