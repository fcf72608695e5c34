"""The order of the sides at a table. The first side has the first move."""

from collections.abc import Mapping, Sequence
from itertools import combinations

Tables = Sequence[tuple[int, ...]]


def claim_to_first(entrant: int, tables: Tables) -> int:
    """How much a player of two-sided games is owed the first move, or if negative the second.

    Beyond 3 either way, the other seat would be their third in a row or put them three out of
    balance.
    """
    owed = [-1 if sides[0] == entrant else 1 for sides in tables]
    if not owed:
        return 0
    twice_running = owed[-2:] == [owed[-1]] * 2
    balance = sum(owed)
    if abs(balance) > 1:
        return 4 * balance + owed[-1]
    return 5 * owed[-1] + balance if twice_running else 2 * balance + owed[-1]


def seated(sides: Sequence[int], earlier: Mapping[int, Tables], turn: int) -> tuple[int, ...]:
    """Give each side the seat that it has had least. `turn` rotates those with equal claims."""
    shift = turn % len(sides)
    order = [*sides[shift:], *sides[:shift]]
    if len(order) == 2:
        return tuple(sorted(order, key=lambda side: -claim_to_first(side, earlier[side])))

    had = {side: [table.index(side) for table in earlier[side]] for side in order}

    def cost(side: int, seat: int) -> int:
        return had[side].count(seat) * (3 if seat == 0 else 2)

    improved = True
    while improved:
        improved = False
        for a, b in combinations(range(len(order)), 2):
            if cost(order[a], b) + cost(order[b], a) < cost(order[a], a) + cost(order[b], b):
                order[a], order[b], improved = order[b], order[a], True
    return tuple(order)
