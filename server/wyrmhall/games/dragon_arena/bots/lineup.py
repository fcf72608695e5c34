"""Chooses which dragon to pick, or to send in for one that fell."""

from wyrmhall.engine import Random
from wyrmhall.games.dragon_arena.bots.evaluation import edge, worth
from wyrmhall.games.dragon_arena.bots.matrix import best_mix, draw
from wyrmhall.games.dragon_arena.state import State


def choose_dragon(state: State, seat: int, whim: int, random: Random) -> int:
    """Solve a game of each candidate against each dragon that it may meet.

    Each candidate gets a random bonus of up to `whim`, so that a close choice cannot be foreseen.
    """
    side, other = state.sides[seat], state.sides[1 - seat]
    if state.phase == "pick":
        candidates = [dragon for dragon in range(len(side.dragons)) if dragon not in side.picks]
        foes = other.dragons
    else:
        candidates = side.bench()
        rivals = [other.fighter] if other.stance.health > 0 else other.bench()
        foes = [other.dragons[dragon] for dragon in rivals]
    table = []
    for dragon in candidates:
        me = side.dragons[dragon]
        # A replacement only changes the order, but a pick decides who fights at all.
        own = random.below(whim) + (worth(me, side.artifact) if state.phase == "pick" else 0)
        table.append([own + edge(me, foe) for foe in foes])
    return candidates[draw(best_mix(table), random)]
