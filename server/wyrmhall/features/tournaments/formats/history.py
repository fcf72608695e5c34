"""What the games so far say about each entrant. Each answer takes one pass, when first asked."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from wyrmhall.features.tournaments.formats.scoring import units_of
from wyrmhall.features.tournaments.model import ABSENT, Entrant, Field, Game


def by_seed(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Those who have no seed come last, by rating."""
    return sorted(entrants, key=lambda each: (not each.seed, each.seed, -each.rating, each.number))


def starters(field: Field) -> list[Entrant]:
    """Those who are in the draw, or who would be if it were made now, best seed first."""
    seeded = [each for each in field.entrants if each.seed]
    return by_seed(seeded or (each for each in field.entrants if each.state == "active"))


def bye(number: int, board: int, entrant: int) -> Game:
    return Game(number, board, 1, (entrant,), (1,))


class History:
    """A pairing counts as a meeting even if a side did not come."""

    def __init__(self, field: Field) -> None:
        self.field = field

    @cached_property
    def units(self) -> dict[int, int]:
        units = dict.fromkeys((each.number for each in self.field.entrants), 0)
        for game in self.field.games:
            for side, scored in zip(game.sides, units_of(self.field.rules, game), strict=True):
                units[side] += scored
        return units

    @cached_property
    def tables(self) -> dict[int, list[tuple[int, ...]]]:
        """The sides of each entrant's games, oldest first and without byes."""
        tables = defaultdict(list)
        for game in self.field.games:
            if len(game.sides) > 1:
                for side in game.sides:
                    tables[side].append(game.sides)
        return tables

    @cached_property
    def byes(self) -> Counter[int]:
        return Counter(game.sides[0] for game in self.field.games if len(game.sides) == 1)

    @cached_property
    def attended(self) -> Counter[int]:
        """How many of their games and byes each entrant came to."""
        return Counter(
            side
            for game in self.field.games
            if game.places
            for side, place in zip(game.sides, game.places, strict=True)
            if place != ABSENT
        )

    @cached_property
    def walkovers(self) -> Counter[int]:
        """How often all of an entrant's opponents stayed away."""
        return Counter(
            game.sides[game.places.index(max(game.places))]
            for game in self.field.games
            if game.places and 0 < game.places.count(ABSENT) == len(game.sides) - 1
        )

    def meetings(self, entrant: int) -> Counter[int]:
        return Counter(side for sides in self.tables[entrant] for side in sides if side != entrant)

    def just_met(self, one: int, other: int) -> bool:
        """Whether either had the other at their latest table."""
        ones, others = self.tables[one], self.tables[other]
        return bool(ones and others) and (other in ones[-1] or one in others[-1])

    def by_score(self, entrants: Iterable[Entrant]) -> list[int]:
        return sorted((each.number for each in by_seed(entrants)), key=lambda n: -self.units[n])
