"""A token bucket."""

import time

BURST_SECONDS = 4


class Throttle:
    __slots__ = ("_at", "_rate", "_tokens")

    def __init__(self, per_second: int) -> None:
        self._rate = per_second
        self._tokens = float(per_second * BURST_SECONDS)
        self._at = time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._at) * self._rate, self._rate * BURST_SECONDS)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    @property
    def rested(self) -> bool:
        return time.monotonic() - self._at > BURST_SECONDS
