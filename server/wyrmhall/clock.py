"""The time. All that measures or waits for it is given a `Clock`, which tests can replace."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from wyrmhall import metrics

MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS

_HEARTBEAT_MS = 100
_FREEZE_SECONDS = 2.0
"""A heartbeat that is this late means that the process was frozen, not just busy."""


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> int:
        """The time of day, in epoch milliseconds."""

    def monotonic(self) -> float:
        """Seconds from an arbitrary start, for measuring durations within this process."""

    def call_later(self, ms: float, callback: Callable[[], None]) -> Cancellable: ...

    async def sleep(self, ms: float) -> None: ...

    def frozen_ms(self) -> int:
        """For how long the process has been frozen in all. Players are not charged for it."""

    def thawed_at(self) -> int:
        """When the last freeze ended, or 0 if there has been none."""


class SystemClock:
    """Real time. A heartbeat on the event loop measures its lag and notices freezes."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._beat_at = time.monotonic()
        self._frozen_ms = self._thawed_at = 0

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    monotonic = staticmethod(time.monotonic)

    def call_later(self, ms: float, callback: Callable[[], None]) -> Cancellable:
        return self._loop.call_later(max(0, ms) / 1000, callback)

    async def sleep(self, ms: float) -> None:
        await asyncio.sleep(ms / 1000)

    def frozen_ms(self) -> int:
        self._notice_freeze()
        return self._frozen_ms

    def thawed_at(self) -> int:
        self._notice_freeze()
        return self._thawed_at

    def start_heartbeat(self) -> None:
        self._beat_at = time.monotonic()
        self.call_later(_HEARTBEAT_MS, self._beat)

    def _beat(self) -> None:
        late = time.monotonic() - self._beat_at - _HEARTBEAT_MS / 1000
        metrics.LOOP_LAG_SECONDS.observe(max(0.0, late))
        self._notice_freeze()
        self.start_heartbeat()

    def _notice_freeze(self) -> None:
        # Also called by readers, because after a freeze their timers may run before the heartbeat.
        if (silence := time.monotonic() - self._beat_at) > _FREEZE_SECONDS:
            self._frozen_ms += round(silence * 1000)
            self._beat_at, self._thawed_at = time.monotonic(), self.now()
