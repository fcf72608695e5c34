"""Knockout: a seeded bracket, or with many seats, tables from which the better half goes on.

A round that has been paired stands, whatever is corrected in the rounds before it.
"""

from collections.abc import Sequence
from itertools import groupby

from wyrmhall.features.tournaments.formats.grouping import table_sizes
from wyrmhall.features.tournaments.formats.history import History, bye, starters
from wyrmhall.features.tournaments.formats.scoring import is_duel
from wyrmhall.features.tournaments.formats.seats import seated
from wyrmhall.features.tournaments.formats.series import Series, walkover
from wyrmhall.features.tournaments.model import Field, Game


def planned_rounds(field: Field) -> int:
    count, sizes = len(starters(field)), field.rules.sizes
    if is_duel(field.rules):
        return max(count - 1, 1).bit_length()
    rounds = 1
    while count > min(sizes) and count not in sizes:
        count = max(count - sum(size // 2 for size in table_sizes(count, sizes)), min(sizes))
        rounds += 1
    return rounds


class Knockout:
    def __init__(self, field: Field) -> None:
        self.field, self.rules = field, field.rules
        self.seeds = {each.number: seed for seed, each in enumerate(starters(field), 1)}
        # A correction can bring back someone who was out.
        self.available = {each.number for each in field.entrants if each.state in ("active", "out")}
        self.last_round = planned_rounds(field)
        self.rounds: dict[int, dict[int, Series]] = {}
        for number, in_round in groupby(field.games, lambda game: game.round):
            boards = {board: [*games] for board, games in groupby(in_round, lambda g: g.board)}
            if len(boards) == 1 and not is_duel(self.rules):
                self.last_round = number
            self.rounds[number] = {
                board: Series(self.rules, games, self.seeds, number == self.last_round)
                for board, games in boards.items()
            }
        self.round = max(self.rounds, default=0)
        self.latest = self.rounds.get(self.round, {})

    def continue_series(self) -> list[Game]:
        games = (series.next_game(self.available) for series in self.latest.values())
        return [game for game in games if game]

    def pair_round(self, number: int) -> list[Game]:
        if number > self.last_round or len(self.seeds) < min(self.rules.sizes):
            return []
        boards = self._bracket() if is_duel(self.rules) else self._tables()
        if not any(self.available.intersection(sides) for sides in boards):
            return []
        earlier = History(self.field).tables
        games = []
        for board, sides in enumerate(boards, 1):
            if not self.available.issuperset(sides):
                games.append(Game(number, board, 1, (*sides,), walkover(sides, self.available)))
            elif len(sides) == 1:
                games.append(bye(number, board, sides[0]))
            elif sides:
                games.append(Game(number, board, 1, seated(sides, earlier, 0)))
        return games

    def going_on(self) -> list[int]:
        """Those who have come through the latest round so far."""
        through = [side for series in self.latest.values() for side in series.winners]
        if is_duel(self.rules) or self.round == self.last_round:
            return through
        if not all(series.decided for series in self.latest.values()):
            return through
        return self._enough_for_a_table(through)

    def _enough_for_a_table(self, through: Sequence[int]) -> list[int]:
        """The best of the losers fill a table that is short, and a final has only one table."""
        merit = {
            side: (side not in through, -series.average(side), self.seeds[side])
            for series in self.latest.values()
            for side in series.order
            if side in self.available
        }
        count = max(len(self.available.intersection(through)), min(self.rules.sizes))
        if self.round + 1 == self.last_round:
            count = self._largest_table(count)
        return sorted(merit, key=merit.__getitem__)[:count]

    def _largest_table(self, count: int) -> int:
        return max((size for size in self.rules.sizes if size <= count), default=0)

    def _bracket(self) -> list[list[int]]:
        """Each board's sides. A board is empty if nobody came through to it."""
        if self.round:
            boards: list[list[int]] = [[] for _ in range(2 ** (self.last_round - self.round - 1))]
            for board, series in self.latest.items():
                boards[(board - 1) // 2] += series.winners
            return [sorted(sides, key=self.seeds.__getitem__) for sides in boards]
        slots = [0]
        for _ in range(self.last_round):
            slots = [seed for slot in slots for seed in (slot, 2 * len(slots) - 1 - slot)]
        drawn = list(self.seeds)
        return [
            [drawn[seed] for seed in slots[at : at + 2] if seed < len(drawn)]
            for at in range(0, len(slots), 2)
        ]

    def _tables(self) -> list[list[int]]:
        """The best seeds have any byes, and the rest are dealt to the tables back and forth."""
        left = self.available.intersection(self.going_on() if self.round else self.seeds)
        ranked = sorted(left, key=self.seeds.__getitem__)
        if len(ranked) in self.rules.sizes or self.round + 1 == self.last_round:
            return [ranked[: self._largest_table(len(ranked))]]
        sizes = table_sizes(len(ranked), self.rules.sizes)[::-1]
        if not sizes:
            return []
        resting = len(ranked) - sum(sizes)
        tables: list[list[int]] = [[] for _ in sizes]
        queue = iter(ranked[resting:])
        for lap in range(max(sizes)):
            for table, size in list(zip(tables, sizes, strict=True))[:: -1 if lap % 2 else 1]:
                if lap < size:
                    table.append(next(queue))
        return tables + [[each] for each in ranked[:resting]]
