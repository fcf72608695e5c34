"""Pairs a Swiss round of two-sided games, by a matching of least cost."""

from collections.abc import Mapping, Sequence
from itertools import combinations, groupby

from wyrmhall.features.tournaments.formats.history import History
from wyrmhall.features.tournaments.formats.lookahead import MAX_FIELD, Pair, leaving_room
from wyrmhall.features.tournaments.formats.scoring import POINT
from wyrmhall.features.tournaments.formats.seats import claim_to_first

BYE = 0
"""The opponent of whoever has the bye. No entrant has this number."""
REACH = 10
"""How many neighbours each entrant may meet at the first try. Small fields try everyone."""
SMALL_FIELD = 64

# Costs, gravest first. Each outweighs a whole round's worth of those after it.
REPEAT = 1 << 112
UNDESERVED_BYE = 1 << 104
FURTHER_REPEAT = 1 << 88
LOPSIDED_SEATS = 1 << 76
HIGH_BYE = 1 << 62
SCORE_GAP = 1 << 38
SAME_SEAT = 1 << 26


def pairs(
    history: History, ranked: Sequence[int], missed: Mapping[int, bool], later: int
) -> list[Pair]:
    """Pair everyone in `ranked`, in a round that `later` more will follow.

    `missed` has those who may have the bye, most fitting first, and whether each missed a round.
    """
    costs = _Costs(history, _folded(history, ranked, next(iter(missed), None)), missed)
    found = _best(costs)
    if len(ranked) > MAX_FIELD:
        return found
    unmet = {(b, a) for a, b in combinations(sorted(ranked), 2) if not costs.met[a][b]}
    unmet |= {(each, BYE) for each in missed}
    # Looking ahead is no reason to give the bye to someone who has missed a round.
    earned = not any(missed[one] for one, other in found if other == BYE)
    allowed = {
        (max(one, other), min(one, other)): cost
        for one, other, cost in costs.edges(len(ranked))
        if not (other == BYE and earned and missed[one])
    }
    return leaving_room(found, allowed, unmet, later)


def _best(costs: "_Costs") -> list[Pair]:
    """Match only neighbours, which is much faster, and widen that while it might save a flaw."""
    count, missed = len(costs.order), costs.missed
    ideal = min(missed.values(), default=False)
    reach = REACH if count > SMALL_FIELD else count
    while True:
        found = _cheapest(costs.edges(reach))
        flawless = all(
            missed[one] == ideal if other == BYE else not costs.met[one][other]
            for one, other in found
        )
        if reach >= count or (flawless and 2 * len(found) >= count):
            return found
        reach *= 4


def _folded(history: History, ranked: Sequence[int], resting: int | None) -> list[int]:
    """Put ideal opponents side by side: each score group's top half against its bottom half."""
    order: list[int] = []
    group: list[int] = []
    for _, level in groupby((each for each in ranked if each != resting), history.units.get):
        group += level
        half = len(group) // 2
        order += (each for index in range(half) for each in (group[index], group[half + index]))
        group = group[2 * half :]
    return order if resting is None else [*order, resting]


class _Costs:
    def __init__(self, history: History, order: Sequence[int], missed: Mapping[int, bool]) -> None:
        self.history, self.order, self.missed = history, order, missed
        self.met = {each: history.meetings(each) for each in order}
        self.claim = {each: claim_to_first(each, history.tables[each]) for each in order}

    def edges(self, reach: int) -> list[tuple[int, int, int]]:
        edges = [
            (one, other, self._cost(one, other) + gap * gap + index % 2)
            for index, one in enumerate(self.order)
            for gap, other in enumerate(self.order[index + 1 : index + 1 + reach])
        ]
        for index, (one, missed) in enumerate(self.missed.items()):
            edges.append((one, BYE, missed * UNDESERVED_BYE + index * HIGH_BYE))
        return edges

    def _cost(self, one: int, other: int) -> int:
        half_points = 2 * (self.history.units[one] - self.history.units[other]) // POINT
        cost = half_points**2 * SCORE_GAP
        if times := self.met[one][other]:
            cost += REPEAT + (2 * times + self.history.just_met(one, other)) * FURTHER_REPEAT
        if self.claim[one] * self.claim[other] > 0:
            weaker = min(abs(self.claim[one]), abs(self.claim[other]))
            cost += LOPSIDED_SEATS if weaker > 3 else SAME_SEAT
        return cost


def _cheapest(edges: Sequence[tuple[int, int, int]]) -> list[Pair]:
    # It loads numpy, which only the process that pairs should pay for.
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, 2 * REPEAT - cost) for a, b, cost in edges])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((max(pair), min(pair)) for pair in matched)
