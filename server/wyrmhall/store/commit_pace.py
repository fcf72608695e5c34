"""How long to leave between two commits."""

import math

FULL_RATE = 2000
"""The writes a second at which commits are furthest apart."""
_MEMORY_SECONDS = 0.25
_SHORTEST = 0.001
"""The event loop cannot wait for less."""


class CommitPace:
    """A commit costs far more than a row, so a busy node collects rows for longer.

    A quiet node has CPU to spare, and spends it on answering at once.
    """

    def __init__(self, longest_ms: int) -> None:
        self._longest = longest_ms / 1000
        self._rate = self._counted_at = 0.0

    def count(self, writes: int, now: float) -> None:
        kept = math.exp((self._counted_at - now) / _MEMORY_SECONDS)
        self._rate, self._counted_at = self._rate * kept + writes / _MEMORY_SECONDS, now

    @property
    def pause(self) -> float:
        """In seconds."""
        pause = self._longest * min(1, self._rate / FULL_RATE)
        return pause if pause >= _SHORTEST else 0
