"""Who has left a match, when and how."""

from collections.abc import Collection
from typing import NamedTuple

_MISSED_TURNS = 2
"""Whoever misses this many turns in a row has left, even if they are still connected."""


class Departure(NamedTuple):
    seq: int
    by_choice: bool
    """Whether the player resigned, and did not just stop playing."""
    knocked_out: frozenset[int]
    """The seats that were already out of the game."""


class Departures:
    __slots__ = ("by_seat", "missed")

    def __init__(self) -> None:
        self.by_seat: dict[int, Departure] = {}
        """The players who left while they had something to play for, in order."""
        self.missed: dict[int, int] = {}
        """How many turns each player has timed out in since they last acted."""

    def leave(self, seat: int, departure: Departure) -> None:
        """A player who has been knocked out has earned their place, and is free to go."""
        if seat not in departure.knocked_out:
            self.by_seat.setdefault(seat, departure)

    def miss_turn(self, seat: int) -> None:
        self.missed[seat] = self.missed.get(seat, 0) + 1

    def come_back(self, seat: int) -> None:
        self.by_seat.pop(seat, None)
        self.missed.pop(seat, None)

    def left_to_the_clock(self, away: Collection[int]) -> list[int]:
        """The players whose moves the clock is making, though no bot has their seat yet."""
        return [
            seat
            for seat, turns in self.missed.items()
            if seat not in self.by_seat and (turns >= _MISSED_TURNS or seat in away)
        ]
