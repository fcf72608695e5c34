"""Keeps a small Swiss from pairing itself into a corner.

Six players can pair three rounds so that a fourth needs a repeat, though five could have had none.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from math import comb
from random import Random

from wyrmhall.features.tournaments.formats.grouping import in_order, mixed

Pair = tuple[int, int]
"""The higher number comes first."""

MAX_FIELD = 12
"""Larger fields have too many pairings to list, and seldom enough rounds to be cornered."""
MAX_TRIES = 20_000

Tables = list[list[int]]

MAX_SEATED, MAX_PLANS, PATIENCE = 25, 24, 100
"""With many seats: the largest field that is planned ahead, how often, and how hard."""


def leaving_room(
    found: list[Pair], costs: Mapping[Pair, int], unmet: set[Pair], later: int
) -> list[Pair]:
    """`found`, or else the cheapest pairing after which `later` rounds need no repeat."""
    entrants = sorted({each for pair in found for each in pair})
    if not unmet.issuperset(found):
        return found
    later = min(later, *(sum(each in pair for pair in unmet) - 1 for each in entrants))
    tries = iter(range(MAX_TRIES))

    def has_room(left: set[Pair], rounds: int) -> bool:
        return not rounds or any(
            has_room(left - {*pairing}, rounds - 1)
            for pairing, _ in zip(_pairings(entrants, left), tries, strict=False)
        )

    if has_room(unmet - {*found}, later):
        return found
    others = (pairing for pairing in _pairings(entrants, unmet) if costs.keys() >= {*pairing})
    by_cost = sorted(others, key=lambda pairing: sum(costs[pair] for pair in pairing))
    return next((each for each in by_cost if has_room(unmet - {*each}, later)), found)


def tables_leaving_room(found: Tables, met: Mapping[int, Collection[int]], later: int) -> Tables:
    """`found`, or else other tables after which `later` rounds were seen to need no repeat.

    The top table stays as it is, since the lead is decided there.
    """
    before = {frozenset((one, other)) for one in met for other in met[one] if other in met}
    needed = len(before) + (1 + later) * len(_meetings(found))
    has_room = needed <= comb(len(met), 2) and len(found) >= max(map(len, found), default=0)
    in_doubt = before and later > 0 and len(met) <= MAX_SEATED
    if not (in_doubt and has_room and before.isdisjoint(_meetings(found))):
        return found
    random = Random(len(before))

    def redrawn(tables: Tables, taken: set[frozenset[int]]) -> Tables:
        seated = [each for table in tables for each in table]
        start = in_order(random.sample(seated, len(seated)), [len(table) for table in tables])
        return mixed(start, lambda one, other: frozenset((one, other)) in taken, PATIENCE)

    def leaves_room(tables: Tables, taken: set[frozenset[int]], rounds: int) -> bool:
        if not taken.isdisjoint(new := _meetings(tables)):
            return False
        return not rounds or leaves_room(redrawn(tables, taken | new), taken | new, rounds - 1)

    for plan in range(MAX_PLANS):
        # The tables by score get several chances, since a search can miss a way that exists.
        tables = found if plan < MAX_PLANS // 4 else [found[0], *redrawn(found[1:], before)]
        if leaves_room(tables, before, later):
            return tables
    return found


def _meetings(tables: Tables) -> set[frozenset[int]]:
    return {frozenset(pair) for table in tables for pair in combinations(table, 2)}


def _pairings(entrants: list[int], allowed: set[Pair]) -> Iterator[list[Pair]]:
    if not entrants:
        yield []
        return
    lowest, *others = entrants
    for other in others:
        if (other, lowest) in allowed:
            for rest in _pairings([each for each in others if each != other], allowed):
                yield [(other, lowest), *rest]
