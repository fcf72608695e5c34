"""Round robins between `count` parties, who are numbered from 0. They depend on nothing else."""

from collections import defaultdict
from functools import lru_cache
from itertools import permutations
from random import Random

from wyrmhall.features.tournaments.formats.grouping import in_order, mixed, table_sizes
from wyrmhall.features.tournaments.formats.seats import seated
from wyrmhall_protocol.topics.organising import MAX_ROUNDS

PATIENCE = 150
EFFORT = 2000

Round = list[tuple[int, ...]]
"""Its tables. Whoever is at none of them rests."""


def length(count: int, sizes: tuple[int, ...]) -> int:
    """The rounds that it takes for all to meet, and for all to rest equally often."""
    return len(_cycle(count, sizes))


def tables_of(count: int, sizes: tuple[int, ...], number: int) -> Round:
    """After its last round the schedule repeats, with the seats moved round by one."""
    rounds = _cycle(count, sizes)
    lap, index = divmod(number - 1, len(rounds))
    return [table[lap % len(table) :] + table[: lap % len(table)] for table in rounds[index]]


@lru_cache(maxsize=64)
def _cycle(count: int, sizes: tuple[int, ...]) -> list[Round]:
    if count < min(sizes):
        return [[]]
    return _circle(count) if sizes == (2,) else _searched(count, sizes)


def _circle(count: int) -> list[Round]:
    """The circle method. Nobody's first moves and second moves differ by more than one."""
    ring = count - 1 + count % 2
    rounds = []
    for index in range(ring):
        # The best two seeds meet last.
        centre = (index + 1 + (ring + 1) // 2) % ring
        tables: Round = []
        if ring < count:
            tables.append((centre, ring) if index % 2 else (ring, centre))
        for step in range(1, ring // 2 + 1):
            pair = (centre + step) % ring, (centre - step) % ring
            tables.append(pair if step % 2 else pair[::-1])
        rounds.append(sorted(tables, key=min))
    return rounds


def _searched(count: int, sizes: tuple[int, ...]) -> list[Round]:
    """The shortest and most even of a few tries. Smaller fields can afford more of them."""
    tries = (
        _attempt(count, sizes, Random(seed)) for seed in range(min(EFFORT // count**2 or 1, 8))
    )
    rounds, _ = min(tries, key=lambda each: (len(each[0]), each[1]))
    return rounds


def _attempt(count: int, sizes: tuple[int, ...], random: Random) -> tuple[list[Round], int]:
    """Each round seats together those who have met least. Also says how uneven that came out."""
    plan = table_sizes(count, sizes)
    rests = count - sum(plan)
    met = [[0] * count for _ in range(count)]
    earlier: dict[int, Round] = defaultdict(list)
    rounds: list[Round] = []

    def clash(one: int, other: int) -> int:
        # A first meeting matters more than the evenness of later ones.
        return met[one][other] and met[one][other] ** 2 + 3

    while len(rounds) < MAX_ROUNDS:
        resting = {(-1 - len(rounds) * rests - each) % count for each in range(rests)}
        playing = [each for each in range(count) if each not in resting]
        random.shuffle(playing)
        groups = sorted(mixed(in_order(playing, plan), clash, PATIENCE), key=min)
        rounds.append([seated(group, earlier, len(rounds)) for group in groups])
        for table in rounds[-1]:
            for one, other in permutations(table, 2):
                met[one][other] += 1
            for each in table:
                earlier[each].append(table)
        if len(rounds) * rests % count == 0 and all(row.count(0) == 1 for row in met):
            break
    return rounds, sum(times**2 for row in met for times in row)
