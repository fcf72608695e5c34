"""An organiser's pause. Players cannot lift it, so it runs out by itself."""

from typing import NamedTuple

ALLOWED_MS = 30 * 60_000
"""For all of a table's pauses together."""
_LEAST_MS = 60_000
"""What even the shortest pause counts for, which bounds their number."""


class OrganiserPause(NamedTuple):
    left_ms: int = ALLOWED_MS
    """What is left of the allowance, not counting a pause that is on."""
    until: int | None = None
    """When the pause that is on runs out."""

    @property
    def may_begin(self) -> bool:
        return self.until is None and self.left_ms > 0

    def excuses(self, late_ms: int) -> bool:
        """Whether pauses account for a game being this far past its limit."""
        return self.until is not None or late_ms < ALLOWED_MS - self.left_ms

    def begun(self, at: int) -> "OrganiserPause":
        return OrganiserPause(self.left_ms, at + self.left_ms)

    def ended(self, at: int) -> "OrganiserPause":
        if self.until is None:
            return self
        return OrganiserPause(max(0, min(self.until - at, self.left_ms - _LEAST_MS)))
