"""Notes when the test's own process did not run, so that the server is not blamed for it."""

import asyncio

from tests.faults.client import now_ms

_STEP_MS = 50


class Stalls:
    def __init__(self):
        self._spans = []

    async def watch(self):
        while True:
            due = now_ms() + _STEP_MS
            await asyncio.sleep(_STEP_MS / 1000)
            if (now := now_ms()) > due + _STEP_MS:
                self._spans.append((due, now))

    def since(self, start):
        """Each stall's start and end, in epoch milliseconds."""
        return [span for span in self._spans if span[1] > start]
