"""The games that the same sides play on one board of a knockout."""

from collections.abc import Collection, Mapping, Sequence

from wyrmhall.features.tournaments.formats.scoring import POINT, units_of
from wyrmhall.features.tournaments.model import ABSENT, Game, Rules

EXTRA_GAMES = 2
"""How many more games a level series gets, one at a time, before the better seed wins it."""


def walkover(sides: Sequence[int], present: Collection[int]) -> tuple[int, ...]:
    return tuple(1 if side in present else ABSENT for side in sides)


class Series:
    def __init__(
        self, rules: Rules, games: Sequence[Game], seeds: Mapping[int, int], final: bool
    ) -> None:
        self.rules, self.games = rules, games
        self.sides = games[0].sides
        self.places = 1 if final else (len(self.sides) + 1) // 2
        """How many go on."""
        self.units = dict.fromkeys(self.sides, 0)
        self.forfeited = set(self.sides) - set(games[-1].sides)
        for game in games:
            for index, units in enumerate(units_of(rules, game)):
                self.units[game.sides[index]] += units
                if game.places and game.places[index] == ABSENT:
                    self.forfeited.add(game.sides[index])
        self.order = sorted(
            (side for side in self.sides if side not in self.forfeited),
            key=lambda side: (-self.units[side], seeds[side]),
        )
        """Those who came to every game, best first."""

    @property
    def decided(self) -> bool:
        if self.games[-1].places is None:
            return False
        if len(self.order) <= self.places or len(self.order) not in self.rules.sizes:
            return True
        lead = self.units[self.order[self.places - 1]] - self.units[self.order[self.places]]
        to_play = self.rules.best_of - len(self.games)
        return lead > max(to_play, 0) * POINT or to_play <= -EXTRA_GAMES

    @property
    def winners(self) -> list[int]:
        return self.order[: self.places] if self.decided else []

    def average(self, side: int) -> float:
        """A side's units per finished game, or none if it forfeited."""
        finished = sum(game.places is not None for game in self.games)
        return 0 if side in self.forfeited else self.units[side] / max(finished, 1)

    def next_game(self, available: Collection[int]) -> Game | None:
        """The seats move round by one. It is a walkover if too few are left for a table."""
        last = self.games[-1]
        if last.places is None or self.decided:
            return None
        sides = tuple(side for side in (*last.sides[1:], last.sides[0]) if side in self.order)
        present = tuple(side for side in sides if side in available)
        if len(present) in self.rules.sizes:
            return Game(last.round, last.board, last.number + 1, present)
        return Game(last.round, last.board, last.number + 1, sides, walkover(sides, present))
