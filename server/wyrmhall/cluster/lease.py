"""How long a node's lease holds, and the thread that renews it while the event loop is busy."""

import asyncio
import threading
import time

from redis import Redis

from wyrmhall import trouble
from wyrmhall.cluster import scripts
from wyrmhall.cluster.address import SHORT_HANDSHAKE
from wyrmhall.cluster.link import FAULTS, NO_ANSWER, RedisLink, Unusable

BEATS_PER_LEASE = 6
STUCK_SECONDS = 10.0
"""An event loop that stands still for this long is stuck, not busy, and its lease may run out."""

_WATCH_SECONDS = 0.25


class Lease:
    """It lasts from one join until the node loses the cluster.

    It is timed by the real clock, since Redis expires it by its own.
    """

    def __init__(self, link: RedisLink, node: str, lease_ms: int) -> None:
        self._link = link
        self._node = node
        self._lease_ms = lease_ms
        self._seconds = lease_ms / 1000
        self.until = 0.0
        self._lock = threading.Lock()
        self._ended = threading.Event()
        self._loop_ran_at = time.monotonic()
        self.beat = 0
        """The number of the last heartbeat that Redis confirmed."""
        self.failure: str | None = None
        """Why the heartbeats since then have failed."""

    def extend(self, sent_at: float) -> None:
        """Counted from before the request, so that the lease ends here before it does in Redis."""
        with self._lock:
            if not self._ended.is_set():
                self.until = max(self.until, sent_at + self._seconds)

    def end(self) -> None:
        with self._lock:
            self._ended.set()
            self.until = 0.0

    async def keep(self, url: str) -> None:
        """Renew the lease from a thread until `end`. Raises when it runs out."""
        threading.Thread(target=self._renew, args=[url], name="lease", daemon=True).start()
        pause = 0.0
        while (left := self.until - time.monotonic()) > 0:
            self._loop_ran_at = time.monotonic()
            await asyncio.sleep(min(left, _WATCH_SECONDS))
            pause = time.monotonic() - self._loop_ran_at
        if pause > max(self._seconds / 2, 2 * _WATCH_SECONDS):
            raise Unusable(f"this node stood still for {pause:.1f} s")
        raise Unusable(self.failure or NO_ANSWER)

    def _ends_before_renewal(self) -> bool:
        """Wait until neither this thread nor a heartbeat has renewed the lease for a while."""
        wait = interval = self._seconds / BEATS_PER_LEASE
        while not self._ended.wait(wait):
            renewed_at = self.until - self._seconds
            if (wait := renewed_at + interval - time.monotonic()) <= 0:
                return False
        return True

    def _renew(self, url: str) -> None:
        waits = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), self._link.timeout)
        with Redis.from_url(url, **SHORT_HANDSHAKE, **waits) as client:
            while not self._ends_before_renewal():
                sent_at = time.monotonic()
                if (pause := sent_at - self._loop_ran_at) > STUCK_SECONDS:
                    trouble.log.warning("not renewing the lease: no progress for %.0f s", pause)
                    continue
                arguments = (self._link.prefix, self._node, self._lease_ms, self.beat)
                try:
                    renewed = client.eval(scripts.RENEW, 0, *arguments)
                except FAULTS:
                    # The heartbeat meets the same fault, and reports it.
                    continue
                if renewed:
                    self.extend(sent_at)
