"""Round robins between `count` parties, who are numbered from 0. They depend on nothing else."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations, permutations

from wyrmhall.features.tournaments.formats.grouping import in_order, mixed, table_sizes
from wyrmhall.features.tournaments.formats.seats import seated
from wyrmhall_protocol.topics.organising import MAX_ROUNDS

PATIENCE = 150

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
    """Each round seats together those who have met least."""
    plan = table_sizes(count, sizes)
    rests = count - sum(plan)
    met: Counter[tuple[int, ...]] = Counter()
    earlier: dict[int, Round] = defaultdict(list)
    rounds: list[Round] = []
    while len(rounds) < MAX_ROUNDS:
        resting = {(-1 - len(rounds) * rests - each) % count for each in range(rests)}
        playing = [each for each in range(count) if each not in resting]
        # A first meeting is worth more than the evenness of later ones.
        clash = {pair: times * times + 3 for pair, times in met.items()}
        groups = mixed(in_order(playing, plan), lambda *pair: clash.get(pair, 0), PATIENCE)  # noqa: B023
        rounds.append([seated(group, earlier, len(rounds)) for group in groups])
        for table in rounds[-1]:
            met.update(permutations(table, 2))
            for each in table:
                earlier[each].append(table)
        if len(rounds) * rests % count == 0 and all(map(met.get, combinations(range(count), 2))):
            break
    return rounds
