"""Divides entrants among tables of many seats."""

from collections.abc import Callable, Sequence
from itertools import islice
from random import Random

Clash = Callable[[int, int], int]
"""How bad it is for two entrants to share a table."""

NEARBY = 48
"""How many entrants, from the nearest tables, are considered for a swap."""
REST = 4
"""For about how many steps a swapped entrant stays put, so that the search does not circle."""


def table_sizes(count: int, sizes: Sequence[int]) -> list[int]:
    """Tables for as many of `count` as can be seated, as near the first of `sizes` as can be."""
    best = {0: (0, 0)}  # For each number that can be seated: the cost, and the last table's size.
    for total in range(1, count + 1):
        ways = [
            (best[total - size][0] + size * (size - sizes[0]) ** 2, size)
            for size in sizes
            if total - size in best
        ]
        if ways:
            best[total] = min(ways)
    tables, left = [], max(best)
    while left:
        tables.append(best[left][1])
        left -= tables[-1]
    return sorted(tables, reverse=True)


def in_order(entrants: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    queue = iter(entrants)
    return [list(islice(queue, size)) for size in sizes]


def mixed(tables: Sequence[Sequence[int]], clash: Clash, patience: int) -> list[list[int]]:
    """Swap entrants, between near tables if possible, to leave the least clash.

    It is a tabu search, which gives up after `patience` swaps in a row that beat no earlier try.
    """
    now = [list(table) for table in tables]
    best = [list(table) for table in tables]
    random = Random(len(now))
    rests_until: dict[int, int] = {}
    troubled = [_troubled(table, clash) for table in now]
    excess = step = last_gain = 0
    while len(now) > 1 and step - last_gain < patience and any(troubled):
        step += 1
        home = random.choice([index for index, some in enumerate(troubled) if some])
        mover = random.choice(troubled[home])
        resting = {each for each, until in rests_until.items() if until > step}
        swap = _best_swap(now, home, mover, clash, resting)
        if swap is None:
            continue
        change, away, other = swap
        if change > 0 and random.random() > 0.1:
            continue
        now[home][now[home].index(mover)], now[away][now[away].index(other)] = other, mover
        troubled[home], troubled[away] = _troubled(now[home], clash), _troubled(now[away], clash)
        rests_until[mover] = rests_until[other] = step + random.randint(1, REST)
        excess += change
        if excess < 0:
            best, excess, last_gain = [list(table) for table in now], 0, step
    return best


def _troubled(table: Sequence[int], clash: Clash) -> list[int]:
    return [one for one in table if any(clash(one, other) for other in table if other != one)]


def _best_swap(
    tables: Sequence[Sequence[int]], home: int, mover: int, clash: Clash, resting: set[int]
) -> tuple[int, int, int] | None:
    """The nearest swap that helps: its change in clash, the other table and who moves."""
    mates = [each for each in tables[home] if each != mover]
    relief = sum(clash(mover, mate) for mate in mates)
    best, seen = None, 0
    for away in sorted(range(len(tables)), key=lambda index: abs(index - home))[1:]:
        table = tables[away]
        arrival = sum(clash(mover, each) for each in table)
        for other in table if away > home else reversed(table):
            if other in resting:
                continue
            change = arrival - clash(mover, other) - relief
            change += sum(clash(other, mate) for mate in mates)
            change -= sum(clash(other, each) for each in table if each != other)
            if best is None or change < best[0]:
                best = change, away, other
        seen += len(table)
        if seen >= NEARBY or (best and best[0] < 0):
            break
    return best
