"""A clock that moves only when a test says so."""

import asyncio
import math

START_MS = 1_800_000_000_000


class _Call:
    def __init__(self, at, callback):
        self.at, self.callback = at, callback

    def cancel(self):
        self.callback = None

    def run(self):
        if self.callback is not None:
            self.callback()


class ManualClock:
    def __init__(self):
        self._now = START_MS
        self._calls = []
        self._frozen_ms = self._jumped_ms = 0
        self._thawed_at = -math.inf

    def now(self):
        return self._now + self._jumped_ms

    def monotonic(self):
        return (self._now - START_MS) / 1000

    def call_later(self, ms, callback):
        call = _Call(self._now + round(ms), callback)
        if ms > 0:
            self._calls.append(call)
        else:
            asyncio.get_running_loop().call_soon(call.run)
        return call

    async def sleep(self, ms):
        woken = asyncio.Event()
        self.call_later(ms, woken.set)
        await woken.wait()

    def steady(self, now=None):
        return self._now - self._frozen_ms

    def thawed_at(self):
        return self._thawed_at

    def advance(self, ms):
        """Move on in one step, and then make the calls that are due, earliest first.

        A loop that sleeps between rounds therefore runs once, however long the step is.
        """
        self._now += ms
        due = [call for call in self._calls if call.at <= self._now]
        self._calls = [call for call in self._calls if call.at > self._now]
        for call in sorted(due, key=lambda call: call.at):
            call.run()

    def freeze(self, ms):
        """Let time pass as it does for a process that has been stopped."""
        self._frozen_ms += ms
        self._thawed_at = self.monotonic() + ms / 1000
        self.advance(ms)

    def jump(self, ms):
        """Set the time of day. No time passes."""
        self._jumped_ms += ms
