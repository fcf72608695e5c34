"""Decides whether this node can serve, and whether its clients would be better off elsewhere.

A node that has lost one of its two links uses the other to learn whether the rest are well. If
they are not, the service itself is down, and closing sockets would only add a rush of reconnects.
"""

import contextlib
import logging
from collections.abc import Callable

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.health.uptime import Uptime
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

BEAT_MS = 500
_LONE_BEAT_MS = 5_000
"""For a lone node on SQLite: nobody waits for its beats, and each one is a write to its disk."""
_LEAST_PATIENCE_MS = 2_000
OTHERS_WELL_MS = 2_000
"""How long others must serve while we cannot. Nodes notice an outage, and its end, a bit apart."""
_SIGNS_APART_MS = 3 * BEAT_MS

log = logging.getLogger(__name__)


class Health:
    def __init__(self, settings: Settings, clock: Clock, store: Store, cluster: Cluster) -> None:
        self._clock = clock
        self._store = store
        self._cluster = cluster
        self._patience_ms = max(settings.lease_ms, _LEAST_PATIENCE_MS)
        self._signs_apart_ms = max(_SIGNS_APART_MS, 3 * settings.tick_ms)
        self.uptime = Uptime(store, clock, cluster.node)
        self.stopping = False
        self.sending_away = False
        """Whether clients should use another node."""
        self.on_failure: list[Callable[[], None]] = []
        """Called when this node has lost the database or the cluster, and so its tables."""
        self.on_recovery: list[Callable[[], None]] = []
        self.on_sending_away: list[Callable[[], None]] = []
        self._has_store = True
        self._unwritten_since: int | None = None
        """When the first beat since the last good one began."""
        self._commits = self._beat_at = 0
        self._others_served_at: int | None = None
        self._others_well: tuple[int, int] | None = None
        """The first and last of a run of signs that another node serves while this one cannot."""
        self._had_company = False
        self._crowded_until = 0
        cluster.on_disconnect.append(self._failed)
        cluster.on_rejoin.append(self._recovered)

    @property
    def serving(self) -> bool:
        """A lone node goes on trying without its database, since nobody else could."""
        return self._cluster.connected() and (self._has_store or not self._cluster.shared)

    def refusal(self) -> Refusal:
        """Why this node is not `serving`, or is stopping."""
        if self.stopping:
            return unavailable("stopping", "this node is stopping; try again")
        if not self._has_store:
            return unavailable("database", "this node cannot reach the database; try again")
        return unavailable("redis", "this node cannot reach the others; try again")

    async def failing(self) -> list[str]:
        """What keeps this node from being ready."""
        checks = {
            "stopping": not self.stopping,
            "redis": self._cluster.connected(),
            "database": self._has_store and await self._store.healthy(),
        }
        return [name for name, passed in checks.items() if not passed]

    async def start(self, background: Background) -> None:
        # A node on a full disk still starts, and says so through its readiness.
        with contextlib.suppress(Refusal):
            await self._beat()
            await self.uptime.forget_old()
        background.every(BEAT_MS, self._beat_if_due)
        background.every(BEAT_MS, self._check)

    def saw_crowd(self) -> None:
        self._crowded_until = self._clock.steady() + _SIGNS_APART_MS

    @property
    def crowded(self) -> bool:
        """Whether a player who is coming back may be waiting to be let in."""
        return self._clock.steady() < self._crowded_until

    def saw_another_serve(self) -> None:
        if self.serving:
            return
        now = self._clock.steady()
        first, last = self._others_well or (now, now)
        self._others_well = (first if now - last <= self._signs_apart_ms else now, now)

    async def _beat_if_due(self) -> None:
        lone = self._store.database.path is not None and not self._cluster.shared
        rests = lone and self._has_store and self._unwritten_since is None
        if not rests or self._clock.steady() - self._beat_at >= _LONE_BEAT_MS:
            await self._beat()

    async def _beat(self) -> None:
        self._beat_at = began = self._clock.steady()
        if self._unwritten_since is None:
            self._unwritten_since = began
        others = await self.uptime.beat(self._cluster.connected())
        if others != self._others_served_at and self._has_store:
            self.saw_another_serve()
        self._others_served_at, self._unwritten_since = others, None
        if not self._has_store and self._clock.steady() - began < self._patience_ms:
            log.info("this node can write to the database again")
            self._has_store = True
            self._recovered()

    def _check(self) -> None:
        self._check_store()
        self._check_others()

    def _check_store(self) -> None:
        now, commits = self._clock.steady(), self._store.commits.count
        if self._unwritten_since is not None and commits != self._commits:
            # Moves are being stored, so the beat is only waiting behind other work.
            self._unwritten_since = now
        self._commits, since = commits, self._unwritten_since
        if self._has_store and since is not None and now - since >= self._patience_ms:
            log.error(
                "the database is unavailable: no write has succeeded for %d ms, "
                "so this node gives up its tables",
                self._patience_ms,
            )
            self._has_store = False
            self._failed()

    def _check_others(self) -> None:
        if self.serving:
            self._others_well, self._had_company = None, len(self._cluster.nodes) > 1
        elif self._had_company and not (self._has_store or self._cluster.connected()):
            # With neither link there is no way to ask, and the fault is most likely ours.
            self.saw_another_serve()
        now = self._clock.steady()
        first, last = self._others_well or (now, now)
        self._send_away(last - first >= OTHERS_WELL_MS and now - last <= self._signs_apart_ms)

    def _send_away(self, wanted: bool) -> None:
        before, self.sending_away = self.sending_away, wanted
        if wanted and not before:
            log.warning("this node cannot serve and others can, so it sends its clients away")
            for callback in self.on_sending_away:
                callback()

    def _failed(self) -> None:
        self.uptime.interrupt()
        for callback in self.on_failure:
            callback()

    def _recovered(self) -> None:
        if self.serving:
            self.sending_away, self._others_well = False, None
            for callback in self.on_recovery:
                callback()
