"""The five formats: who plays with whom, and who may attack whom."""

from collections.abc import Sequence
from importlib.resources import files

import msgspec

Seats = tuple[int, ...]


class Format(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    seats: Seats
    health: tuple[int, ...]
    teams: tuple[Seats, ...] = ()
    emperors: Seats = ()
    sets: int = 1
    """How many copies of the market deck and of the Fire Gem pile are used."""
    hunt: bool = False
    first_blood: bool = False
    bounty: int = 0
    """The health that a kill earns, along with a card."""
    one_body: bool = False
    """Teammates share health and guards, and see each other's hands."""

    def sides(self, seats: int) -> tuple[Seats, ...]:
        return self.teams or tuple((seat,) for seat in range(seats))

    def opening_hand(self, sides: int, place: int) -> int:
        """The opening hand size of the side that plays at `place` in turn order, counted from 0."""
        return (3, 5)[place] if sides == 2 else min(3 + place, 5)

    def reach(self, seat: int, side: Seats, standing: Sequence[int]) -> tuple[Seats, Seats]:
        """The seats that `seat` may attack, and the seats whose champions it may attack."""
        enemies = tuple(other for other in standing if other not in side)
        if not enemies or seat not in standing:
            return (), ()
        if self.hunt:
            place = standing.index(seat)
            left, right = standing[(place + 1) % len(standing)], standing[place - 1]
            return (left,), tuple(sorted({left, right}))
        if self.emperors and seat not in self.emperors:
            opposite = (seat + 3) % 6
            allowed = (opposite,) if opposite in enemies else self.emperors
            enemies = tuple(other for other in enemies if other in allowed)
        return enemies, enemies


FORMATS = msgspec.toml.decode(
    files(__package__).joinpath("formats.toml").read_bytes(), type=dict[str, Format]
)
