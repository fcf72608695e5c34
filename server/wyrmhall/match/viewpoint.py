"""From where someone looks at a table, which decides what they are sent."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from wyrmhall_protocol.errors import Refusal


class Viewpoint(NamedTuple):
    seat: int | None = None
    """Whose hand and prompt are shown."""
    open_hands: bool = False
    """Whether every hand is shown, keyed by seat."""

    @property
    def live(self) -> bool:
        """Only a seat sees a match as it happens. All others follow the table's delay."""
        return self.seat is not None

    def hands(self, size: int) -> list[int]:
        """The seats whose private views it includes."""
        if self.open_hands:
            return list(range(size))
        return [] if self.seat is None else [self.seat]


SPECTATOR = Viewpoint()
OPEN_HANDS = Viewpoint(open_hands=True)


@cache
def at_seat(seat: int | None) -> Viewpoint:
    """Viewers share these few values, which therefore stay in the processor's cache."""
    return SPECTATOR if seat is None else Viewpoint(seat)


def grant(
    size: int,
    *,
    own_seat: int | None = None,
    wanted: str | None = None,
    revealed: bool = False,
    caster: str | None = None,
    casters: Collection[str] = (),
) -> Viewpoint:
    """The viewpoint that someone gets at a table of `size` seats. By default it is their own.

    A replay's viewer says which they want: `spectator`, `open` or a seat's number. That is allowed
    only once the match is `revealed`, which means that it has ended and any delay has passed.

    Whoever asks as a `caster` gets open hands if they are one of the `casters` and have no seat.
    """
    if caster is not None:
        if caster not in casters or own_seat is not None:
            raise not_a_caster()
        return OPEN_HANDS
    if wanted is None:
        return at_seat(own_seat)
    if not revealed:
        raise Refusal(
            "forbidden", "a replay opens once its match has ended and any delay has passed"
        )
    seats = {str(seat): at_seat(seat) for seat in range(size)}
    viewpoint = ({"spectator": SPECTATOR, "open": OPEN_HANDS} | seats).get(wanted)
    if viewpoint is None:
        raise Refusal("bad_request", f"`view` must be spectator, open or one of {', '.join(seats)}")
    return viewpoint


def not_a_caster() -> Refusal:
    return Refusal("forbidden", "only a caster whom the table names may watch every hand")
