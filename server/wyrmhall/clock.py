"""The time. All that measures or waits for it is given a `Clock`, which tests can replace."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Protocol

from wyrmhall import metrics

MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS

_HEARTBEAT_MS = 100
_FREEZE_SECONDS = 0.6
"""This long without a heartbeat is a freeze: the process was stopped, or its loop was blocked."""
_JUMP_MS = 250
"""The time of day has been set, and not just drifted, if it moves this far at once."""


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> int:
        """The time of day, in epoch milliseconds."""

    def monotonic(self) -> float:
        """Seconds from an arbitrary start, for measuring durations within this process."""

    def call_later(self, ms: float, callback: Callable[[], None]) -> Cancellable: ...

    async def sleep(self, ms: float) -> None: ...

    def steady(self, now: int | None = None) -> int:
        """Milliseconds that leave out freezes and jumps of the time of day. Players pay in these.

        `now` is a reading of the time of day that the caller has just taken.
        """

    def thawed_at(self) -> float:
        """The `monotonic` time at which the last freeze ended."""


class SystemClock:
    """Real time. A heartbeat on the event loop measures its lag and notices freezes."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._beat_at = time.monotonic()
        self._thawed_at = -math.inf
        self._offset = self.now() - round(self._beat_at * 1000)
        """The time of day less the monotonic time, which changes only if the former is set."""
        self._left_out = 0

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    monotonic = staticmethod(time.monotonic)

    def call_later(self, ms: float, callback: Callable[[], None]) -> Cancellable:
        return self._loop.call_later(max(0, ms) / 1000, callback)

    async def sleep(self, ms: float) -> None:
        await asyncio.sleep(ms / 1000)

    def steady(self, now: int | None = None) -> int:
        now = now or self.now()
        before, self._offset = self._offset, now - round(self._notice_freeze() * 1000)
        if abs(self._offset - before) > _JUMP_MS:
            self._left_out += self._offset - before
        return now - self._left_out

    def thawed_at(self) -> float:
        self._notice_freeze()
        return self._thawed_at

    def start_heartbeat(self) -> None:
        self._beat_at = time.monotonic()
        self.call_later(_HEARTBEAT_MS, self._beat)

    def _beat(self) -> None:
        late = time.monotonic() - self._beat_at - _HEARTBEAT_MS / 1000
        metrics.LOOP_LAG_SECONDS.observe(max(0.0, late))
        self.steady()
        self.start_heartbeat()

    def _notice_freeze(self) -> float:
        # Also called by readers, because after a freeze their timers may run before the heartbeat.
        now = time.monotonic()
        if now - self._beat_at > _FREEZE_SECONDS:
            self._left_out += round((now - self._beat_at) * 1000)
            self._beat_at = self._thawed_at = now
        return now
