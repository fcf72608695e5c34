"""The features by which the hard bot's network judges a play. A change here needs new training."""

from collections import Counter
from functools import cache
from math import comb

from wyrmhall.engine import Random
from wyrmhall.games.dragonheart.components import DECK, LAST_VOYAGE, SLOTS, TAKES
from wyrmhall.games.dragonheart.heuristic import prize_for
from wyrmhall.games.dragonheart.rules import scores, take_turn
from wyrmhall.games.dragonheart.shapes import Picture, Play
from wyrmhall.games.dragonheart.state import State

_CAPTORS = [picture for picture in SLOTS if SLOTS[picture] or TAKES[picture]]
_SCARCE: tuple[Picture, ...] = ("fire_dragon", "petrified_dragon", "sorceress", "troll")
_UNIT = 10
"""The network counts points in tens."""


def lead(state: State, seat: int) -> float:
    """The seat's lead in tens of points. The Great Dragon breaks ties, so it adds half a point."""
    points = scores(state)
    tie_break = (state.dragon == seat) - (state.dragon == 1 - seat)
    return (points[seat] - points[1 - seat] + tie_break / 2) / _UNIT


@cache
def _chance(needed: int, copies: int, drawn: int, pool: int) -> float:
    """The chance that `drawn` cards from a `pool` include at least `needed` of the `copies`."""
    fewer = sum(
        comb(copies, hits) * comb(pool - copies, drawn - hits)
        for hits in range(min(needed, drawn + 1))
    )
    return 1 - fewer / comb(pool, drawn)


class Outlook:
    """What a seat knows: its hand, and the cards that each side has yet to play, in no order."""

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat = state, seat
        own, other = state.players[seat], state.players[1 - seat]
        self._hand = Counter([picture for picture, _ in own.hand])
        self._hand_points = dict.fromkeys(SLOTS, 0)
        for picture, value in own.hand:
            self._hand_points[picture] += value
        self._deck = Counter([picture for picture, _ in own.deck])
        self._theirs = Counter([picture for picture, _ in (*other.hand, *other.deck)])

    def features(self, play: Play, random: Random) -> list[float]:
        seat, after = self._seat, self._state.copy()
        take_turn(after, seat, play, random)
        # The cards that the play drew are not known yet, so only those that it kept are counted.
        kept = {picture: self._hand.get(picture, 0) for picture in SLOTS}
        kept[play["play"]] -= len(play["values"])
        points = self._hand_points.copy()
        points[play["play"]] -= sum(play["values"])
        decks = [len(after.players[side].deck) / len(DECK) for side in (seat, 1 - seat)]
        return [
            lead(after, seat),
            after.dragon == seat,
            after.dragon == 1 - seat,
            after.last_turn,
            after.voyages / LAST_VOYAGE,
            after.voyages == LAST_VOYAGE - 1,
            *decks,
            1 / (1 + len(DECK) * min(decks)),
            *[count / 2 for count in kept.values()],
            *[points[picture] / 5 for picture in ("treasure", "fire_dragon", "troll", "dwarf")],
            sum(points.values()) / _UNIT,
            *[self._theirs[picture] / 4 for picture in _SCARCE],
            *[(self._deck[picture] + kept[picture]) / 4 for picture in _SCARCE],
            *[len(after.spaces[picture]) / 2 for picture, slots in SLOTS.items() if slots],
            sum(after.spaces["petrified_dragon"]) / 5,
            bool(after.spaces["petrified_dragon"]),
            *self._captures(after, kept),
        ]

    def _captures(self, after: State, kept: dict[Picture, int]) -> list[float]:
        """What each picture could collect, and how likely each side is to hold enough of it."""
        seat, other = self._seat, after.players[1 - self._seat]
        deck = len(self._state.players[seat].deck)
        drawn = deck - len(after.players[seat].deck)
        held, pool = len(other.hand), len(other.hand) + len(other.deck)
        features: list[float] = []
        threats, hopes = [], []
        for picture in _CAPTORS:
            needed = max(1, SLOTS[picture] - len(after.spaces[picture]))
            theirs = _chance(needed, self._theirs[picture], held, pool)
            ours = _chance(needed - kept[picture], self._deck[picture], drawn, deck)
            at_risk = prize_for(after, 1 - seat, picture) / 5
            in_reach = 0 if after.last_turn else prize_for(after, seat, picture) / 5
            threats.append((at_risk, theirs))
            hopes.append((in_reach, ours * (1 - theirs)))
            features += (at_risk, theirs, ours, at_risk * theirs, in_reach * ours * (1 - theirs))
        return [*features, _expected_best(threats), _expected_best(hopes)]


def _expected_best(prizes: list[tuple[float, float]]) -> float:
    """The mean of the best prize that can be had, given each one's size and chance."""
    expected = 0.0
    for prize, chance in sorted(prizes):
        expected += chance * (prize - expected)
    return expected
