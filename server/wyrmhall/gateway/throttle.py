"""A rate limit that is counted on this node alone: a token bucket."""

from wyrmhall.clock import Clock

BURST_SECONDS = 4


class Throttle:
    __slots__ = ("_at", "_burst", "_clock", "_rate", "_tokens")

    def __init__(self, per_second: int, clock: Clock, burst_seconds: int = BURST_SECONDS) -> None:
        self._rate = per_second
        self._clock = clock
        self._burst = burst_seconds
        self._tokens = float(per_second * burst_seconds)
        self._at = clock.monotonic()

    def allows(self) -> bool:
        now = self._clock.monotonic()
        self._tokens = min(self._tokens + (now - self._at) * self._rate, self._rate * self._burst)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    @property
    def rested(self) -> bool:
        """Whether the bucket has had time to fill, so that a new one would be the same."""
        return self._clock.monotonic() - self._at > self._burst
