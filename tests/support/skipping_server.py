"""A server process whose clock a test can move on, for browser tests that need a minute to pass.

Start it with `command=COMMAND` and `ping_ms=NO_PINGS`, and call `skip_a_minute(server)`.
"""

import asyncio
import os
import signal
import sys

from wyrmhall.cli import main
from wyrmhall.clock import MINUTE_MS, SystemClock
from wyrmhall.gateway import server

COMMAND = [sys.executable, "-P", __file__]
NO_PINGS = 2**31
"""Nobody can answer a ping during a minute that is skipped."""


def skip_a_minute(running):
    os.kill(running.process.pid, signal.SIGUSR1)


class _Call:
    def __init__(self, clock, ms, callback):
        self._clock, self._callback, self._due = clock, callback, clock.now() + ms
        clock.calls.add(self)
        self._schedule()

    def _schedule(self):
        self._timer = SystemClock.call_later(self._clock, self._due - self._clock.now(), self._run)

    def _run(self):
        self.cancel()
        self._callback()

    def reschedule(self):
        self._timer.cancel()
        self._schedule()

    def cancel(self):
        self._timer.cancel()
        self._clock.calls.discard(self)


class SkippingClock(SystemClock):
    def __init__(self):
        self.calls, self._skipped = set(), 0
        super().__init__()
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, self._skip)

    def now(self):
        return super().now() + self._skipped

    def steady(self, now=None):
        return super().steady((now or self.now()) - self._skipped) + self._skipped

    def call_later(self, ms, callback):
        return _Call(self, ms, callback)

    def _skip(self):
        self._skipped += MINUTE_MS
        for call in list(self.calls):
            call.reschedule()


if __name__ == "__main__":
    server.SystemClock = SkippingClock
    main()
