"""Plays tournaments on paper, with no server."""

from collections import Counter
from itertools import combinations
from random import Random

from msgspec.structs import replace

from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import ABSENT, Entrant, Field, Game, Rules

DUEL = (2,)


class Event:
    """Entrants are numbered by seed. With `clans`, they are dealt out to the clans in turn."""

    def __init__(self, format, count, sizes=DUEL, *, seed=0, **rules):
        self.rules = Rules(format, sizes, **rules)
        self.random = Random(seed)
        self.entrants, self.games, self.round = {}, {}, 0
        for _ in range(count):
            self.enter()
        self.planned = formats.planned_rounds(self.field)

    @property
    def field(self):
        games = tuple(self.games[key] for key in sorted(self.games))
        return Field(self.rules, tuple(self.entrants.values()), games)

    @property
    def active(self):
        return [number for number, each in self.entrants.items() if each.state == "active"]

    @property
    def lines(self):
        return {line.entrant: line for line in formats.standings(self.field)}

    def enter(self):
        number = len(self.entrants) + 1
        entrant = Entrant(number, 2000 - number, seed=number, first_round=self.round + 1)
        if clans := self.rules.clans:
            board, clan = divmod(number - 1, len(clans))
            entrant = replace(entrant, clan=clans[clan], lineup=board + 1)
        self.entrants[number] = entrant
        return number

    def change(self, number, **fields):
        self.entrants[number] = replace(self.entrants[number], **fields)

    def add(self, games):
        assert not self.games.keys() & {game.key for game in games}
        self.games |= {game.key: game for game in games}
        return games

    def pair(self):
        self.round += 1
        return self.add(formats.pair_round(self.field, self.round))

    def played(self, *tables):
        """Add a round by hand. Each table is its sides in the order of their places."""
        self.round += 1
        for board, sides in enumerate(tables, 1):
            self.add([Game(self.round, board, 1, sides, tuple(range(1, len(sides) + 1)))])

    def score(self, game, places):
        """`places` is by entrant."""
        self.games[game.key] = replace(game, places=tuple(places[side] for side in game.sides))

    def finish(self, games, decide):
        for game in games:
            if game.places is None:
                self.score(game, decide(game.sides))

    def play(self, decide):
        """Play every round and every series to its end."""
        while self.round < self.planned and (games := self.pair()):
            while games:
                self.finish(games, decide)
                games = self.add(formats.continue_series(self.field))
        return self

    def by_chance(self, sides, absence=0.0):
        """Any places, with some ties. Whoever stays away is withdrawn."""
        scores = {side: self.random.randrange(3 * len(sides)) for side in sides}
        for side in sides:
            if self.random.random() < absence:
                del scores[side]
                self.change(side, state="no_show")
        places = {side: 1 + sum(s > own for s in scores.values()) for side, own in scores.items()}
        return dict.fromkeys(sides, ABSENT) | places

    def come_and_go(self, rate, *, late_entry=False):
        for number, entrant in list(self.entrants.items()):
            if entrant.state == "active" and self.random.random() < rate:
                self.change(number, state=self.random.choice(["withdrawn"] * 4 + ["removed"]))
            elif entrant.state in ("withdrawn", "no_show") and self.random.random() < 0.4:
                self.change(number, state="active")
        while late_entry and self.random.random() < 3 * rate:
            self.enter()

    def meetings(self):
        return Counter(pair for game in self.games.values() for pair in pairs_at(game))

    def byes(self):
        return Counter(game.sides[0] for game in self.games.values() if len(game.sides) == 1)

    def seats_of(self, entrant):
        games = (game for game in self.field.games if entrant in game.sides)
        return [game.sides.index(entrant) for game in games if len(game.sides) > 1]


def pairs_at(game):
    return list(combinations(sorted(game.sides), 2))


def by_seed(sides):
    return {side: place for place, side in enumerate(sorted(sides), 1)}


def drawn(sides):
    return dict.fromkeys(sides, 1)


def tables(games):
    return [sorted(game.sides) for game in games]
