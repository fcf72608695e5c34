"""What separates equal scores. A game that an entrant missed adds nothing to any of these."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

from wyrmhall.features.tournaments.formats.history import History
from wyrmhall.features.tournaments.formats.scoring import POINT, as_points, takings
from wyrmhall.features.tournaments.model import ABSENT
from wyrmhall_protocol.topics.tournaments import Format


class Results(History):
    @cached_property
    def record(self) -> tuple[Counter[int], Counter[int]]:
        """Each entrant's games played, and won alone. A walkover is both, and a bye neither."""
        played, won = [], []
        for game in self.field.games:
            if game.places and len(game.sides) > 1:
                if ABSENT in game.places:
                    played += [s for s, at in zip(game.sides, game.places, strict=True) if at]
                else:
                    played += game.sides
                if game.places.count(1) == 1:
                    won.append(game.sides[game.places.index(1)])
        return Counter(played), Counter(won)

    @cached_property
    def taken(self) -> Mapping[int, Mapping[int, int]]:
        """The units that each entrant took from each opponent."""
        taken: dict[int, dict[int, int]] = defaultdict(dict)
        for game in self.field.games:
            for side, other, units in takings(game.places or ()):
                if units:
                    own, opponent = taken[game.sides[side]], game.sides[other]
                    own[opponent] = own.get(opponent, 0) + units
        return taken

    @cached_property
    def _faced(self) -> Mapping[int, float]:
        faced: dict[int, float] = defaultdict(int)
        for game in self.field.games:
            sides, places = game.sides, game.places or ()
            if len(places) == 1 and places[0] != ABSENT:
                faced[sides[0]] += self.units[sides[0]] * POINT
            for side, other, _ in takings(places):
                opponent = sides[side if places[other] == ABSENT else other]
                faced[sides[side]] += self.units[opponent] * POINT // (len(sides) - 1)
        return faced

    def opponents(self, entrant: int) -> float:
        """Buchholz, with each table's average. A bye or an absent opponent has one's own points."""
        return as_points(self._faced[entrant] / POINT)

    def beaten(self, entrant: int) -> float:
        """Sonneborn-Berger, less what they took back, so that losing to them cannot raise it."""
        total = sum(
            units * (self.units[other] - self.taken[other].get(entrant, 0))
            for other, units in self.taken[entrant].items()
        )
        return as_points(total / POINT)

    def head_to_head(self, entrant: int) -> float:
        own, taken = self.units[entrant], self.taken[entrant]
        return as_points(sum(units for other, units in taken.items() if self.units[other] == own))

    def wins(self, entrant: int) -> float:
        return self.record[1][entrant]


Tiebreak = Callable[[Results, int], float]

_OPPONENTS: dict[str, Tiebreak] = {"Opponents' points": Results.opponents}
_BEATEN: dict[str, Tiebreak] = {"Quality of wins": Results.beaten}
_WINS: dict[str, Tiebreak] = {"Wins": Results.wins}

TIEBREAKS: Mapping[Format, Mapping[str, Tiebreak]] = {
    "swiss": _OPPONENTS | _BEATEN | _WINS,
    "arena": _WINS | _BEATEN,
    "league": {"Head to head": Results.head_to_head, **_WINS, **_BEATEN},
    "clan_match": _WINS | _BEATEN,
}
