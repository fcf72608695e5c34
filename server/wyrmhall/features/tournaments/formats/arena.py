"""Arena: those who are free are paired at once, near each other in the standings."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice

from wyrmhall.features.tournaments.formats.grouping import in_order, mixed, table_sizes
from wyrmhall.features.tournaments.formats.history import History
from wyrmhall.features.tournaments.formats.scoring import is_duel
from wyrmhall.features.tournaments.formats.seats import claim_to_first, seated
from wyrmhall.features.tournaments.model import Field, Game

CHOICES = 6
"""Among how many of the nearest possible opponents one is chosen."""
PATIENCE = 60


def pair(field: Field, free: Sequence[int], patient: Collection[int]) -> list[Game]:
    if len(free) < min(field.rules.sizes):
        return []
    arena = _Arena(field, set(patient))
    tables = arena.pairs(free) if is_duel(field.rules) else arena.tables(free)
    tables.sort(key=lambda table: min(arena.position[each] for each in table))
    first_board = field.games[-1].board + 1 if field.games else 1
    return [
        Game(1, board, 1, seated(table, arena.history.tables, board))
        for board, table in enumerate(tables, first_board)
    ]


class _Arena:
    def __init__(self, field: Field, patient: set[int]) -> None:
        self.sizes, self.patient = field.rules.sizes, patient
        self.history = History(field)
        self.ranked = self.history.by_score(field.entrants)
        self.position = {entrant: index for index, entrant in enumerate(self.ranked)}
        self.clan = {each.number: each.clan for each in field.entrants if field.rules.clans}

    def allied(self, one: int, other: int) -> bool:
        return self.clan.get(one) is not None and self.clan[one] == self.clan[other]

    def may_meet(self, one: int, other: int) -> bool:
        return not self.allied(one, other) and not self.history.just_met(one, other)

    def pairs(self, free: Sequence[int]) -> list[list[int]]:
        pairs: list[list[int]] = []
        left: list[int] = []
        unpaired = sorted(self.position[each] for each in free)
        for one in free:
            if self.position[one] not in unpaired:
                continue
            unpaired.remove(self.position[one])
            other = self._opponent(one, unpaired)
            if other is not None:
                unpaired.remove(self.position[other])
                pairs.append([one, other])
            elif not any(self._fit_in(one, each, pairs, left) for each in left[:CHOICES]):
                left.append(one)
        return pairs + self._rematches(left)

    def _opponent(self, one: int, unpaired: Sequence[int]) -> int | None:
        """A near one, sooner if the two have met less and are owed different seats."""
        met, tables = self.history.meetings(one), self.history.tables
        claim = claim_to_first(one, tables[one])

        def cost(other: int) -> int:
            same_seat = claim * claim_to_first(other, tables[other]) > 0
            return abs(self.position[one] - self.position[other]) + 3 * met[other] + 2 * same_seat

        nearest = (self.ranked[at] for at in _outwards(unpaired, self.position[one]))
        possible = (other for other in nearest if self.may_meet(one, other))
        return min(islice(possible, CHOICES), key=cost, default=None)

    def _fit_in(self, one: int, other: int, pairs: list[list[int]], left: list[int]) -> bool:
        """Find opponents for two who cannot meet, by splitting the nearest pair that suits."""
        ways = [
            (abs(self.position[one] - self.position[a]), index, a, b)
            for index, pair in enumerate(pairs)
            for a, b in (pair, pair[::-1])
            if self.may_meet(one, a) and self.may_meet(other, b)
        ]
        if ways:
            _, index, a, b = min(ways)
            pairs[index : index + 1] = [one, a], [other, b]
            left.remove(other)
        return bool(ways)

    def _rematches(self, left: Sequence[int]) -> list[list[int]]:
        """Pair again those for whom nobody else is free, unless they would sooner wait."""
        pairs = []
        eager = [each for each in left if each not in self.patient]
        while eager:
            one = eager.pop(0)
            other = next((each for each in eager if not self.allied(one, each)), None)
            if other is not None:
                eager.remove(other)
                pairs.append([one, other])
        return pairs

    def tables(self, free: Sequence[int]) -> list[list[int]]:
        if self.patient.isdisjoint(free):
            return self._fill(free, self.sizes)
        full = [
            table
            for table in self._fill(free, self.sizes[:1])
            if self.patient.isdisjoint(table)
            or not any(self.history.just_met(*two) for two in combinations(table, 2))
        ]
        busy = self.patient.union(*full)
        return full + self._fill([each for each in free if each not in busy], self.sizes)

    def _fill(self, free: Sequence[int], allowed: Sequence[int]) -> list[list[int]]:
        """Seat those who have waited longest, but never a table of one clan."""
        sizes = table_sizes(len(free), allowed)
        playing, spare = list(free[: sum(sizes)]), free[sum(sizes) :]
        if playing and all(self.allied(playing[0], each) for each in playing):
            rivals = (each for each in spare if not self.allied(playing[0], each))
            playing[-1] = next(rivals, playing[-1])
        playing.sort(key=self.position.__getitem__)

        def clash(one: int, other: int) -> int:
            return 4 * self.allied(one, other) + self.history.just_met(one, other)

        tables = mixed(in_order(playing, sizes), clash, PATIENCE)
        return [table for table in tables if not all(self.allied(table[0], each) for each in table)]


def _outwards(positions: Sequence[int], centre: int) -> Iterator[int]:
    """The sorted `positions`, nearest to `centre` first."""
    above = bisect_left(positions, centre)
    below = above - 1
    while below >= 0 or above < len(positions):
        if below < 0 or (
            above < len(positions) and positions[above] - centre < centre - positions[below]
        ):
            yield positions[above]
            above += 1
        else:
            yield positions[below]
            below -= 1
