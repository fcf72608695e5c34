"""A table's one timer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wyrmhall.clock import Cancellable, Clock


class Alarm(NamedTuple):
    """The timer has rung. It waits in the inbox, so an order that came in time goes first."""

    rang_at: int
    heard: frozenset[str] = frozenset()
    """The nodes whose orders from before then are known to have arrived."""


class AlarmClock:
    """Its times are the clock's steady ones."""

    __slots__ = ("_at", "_clock", "_timer")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timer: Cancellable | None = None
        self._at = 0

    def set(self, at: int | None, post: Callable[[Alarm], None]) -> None:
        # A timer that rings too early only leads to a new plan, which is cheaper than moving it.
        if at is None or (self._timer is not None and self._at <= at):
            return
        self.cancel()
        self._at = at
        self._timer = self._clock.call_later(at - self._clock.steady(), partial(self._ring, post))

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _ring(self, post: Callable[[Alarm], None]) -> None:
        self._timer = None
        post(Alarm(self._clock.steady()))
