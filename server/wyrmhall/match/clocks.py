"""The players' clocks. They are told how much time has passed, and never read the time."""

from collections.abc import Container, Iterable, Sequence

from wyrmhall_protocol import documents
from wyrmhall_protocol.fields import Clock

STRIKES = 3
"""Turns in a row that a player may time out before they lose their seat."""

_LEAST_RATED_BANK_MS = 60_000


def is_slow(clock: Clock | None) -> bool:
    return clock is not None and clock.slow


def rated_clock(wanted: Clock | None, games_own: Clock, least_turn_ms: int) -> Clock:
    """A clock that a person can play with."""
    if wanted is None or (wanted.turn_ms < least_turn_ms and wanted.bank_ms < _LEAST_RATED_BANK_MS):
        return games_own
    return wanted


class GameClocks:
    __slots__ = ("_bank", "_control", "_strikes", "_timed_out", "_turn", "running")

    def __init__(self, control: Clock, seats: int) -> None:
        self._control = control
        self._turn = [control.turn_ms] * seats
        self._bank = [control.bank_ms] * seats
        self._strikes = [0] * seats
        self._timed_out = [False] * seats
        self.running: Sequence[int] = ()

    def left(self, seat: int) -> int:
        return self._turn[seat] + self._bank[seat]

    def charge(self, used: int) -> None:
        for seat in self.running:
            from_turn = min(used, self._turn[seat])
            self._turn[seat] -= from_turn
            self._bank[seat] = max(0, self._bank[seat] - (used - from_turn))

    def end_turns(self, seats: Iterable[int], absent: Container[int]) -> None:
        """These seats' turns are over. Each gets a full `turn_ms` for its next.

        The `absent` keep their strikes, even if this turn was answered for them in time.
        """
        for seat in seats:
            if not self._timed_out[seat] and seat not in absent:
                self._strikes[seat] = 0
            self._timed_out[seat] = False
            self._turn[seat] = self._control.turn_ms

    def has_timed_out(self, seat: int) -> bool:
        """Whether the seat has run out of time in this turn."""
        return self._timed_out[seat]

    def time_out(self, seat: int) -> bool:
        """Count a timeout, at most once a turn. Returns whether the seat has had too many."""
        if not self._timed_out[seat]:
            self._timed_out[seat] = True
            self._strikes[seat] += 1
        return self._strikes[seat] >= STRIKES

    def clear_strikes(self, seat: int) -> None:
        self._strikes[seat] = 0

    def view(self, at: int | None) -> documents.Clocks:
        """`at` is `None` before the start."""
        view = documents.Clocks(turn_ms=self._control.turn_ms, bank_ms=self._control.bank_ms)
        if at is not None:
            view["at"] = at
            view["running"] = list(self.running)
            view["seats"] = {
                str(seat): {"turn_ms": turn, "bank_ms": self._bank[seat]}
                for seat, turn in enumerate(self._turn)
            }
        return view
