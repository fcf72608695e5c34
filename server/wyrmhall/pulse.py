"""Notices when the event loop runs late, or did not run at all."""

import time

from wyrmhall import metrics
from wyrmhall.background import now_ms

BEAT_MS = 100
_DOWNTIME_SECONDS = 2.0


class Pulse:
    def __init__(self) -> None:
        self._last = time.monotonic()
        self._awake_since = self._downtime = 0

    def beat(self) -> None:
        late = time.monotonic() - self._last - BEAT_MS / 1000
        metrics.LOOP_LAG_SECONDS.observe(max(0.0, late))
        self.downtime()
        self._last = time.monotonic()

    def awake_since(self) -> int:
        """When the process last came back from a freeze."""
        self.downtime()
        return self._awake_since

    def downtime(self) -> int:
        """All the milliseconds for which it has been frozen, which must cost no player any time."""
        if (silence := time.monotonic() - self._last) > _DOWNTIME_SECONDS:
            self._downtime += round(silence * 1000)
            self._last, self._awake_since = time.monotonic(), now_ms()
        return self._downtime
