"""A node without its features: builds the parts, and starts and stops them."""

import asyncio
import contextlib
import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence

from wyrmhall.background import Background
from wyrmhall.bots.workers import Workers
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster, make_cluster
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.gateway.feature import Feature, combine
from wyrmhall.gateway.gateway import Gateway
from wyrmhall.gateway.http.admin import AdminGuard, admin_token
from wyrmhall.gateway.viewers.audience import NodeAudience
from wyrmhall.health.monitor import Health
from wyrmhall.health.scrapes import Scrapes
from wyrmhall.settings import Settings, StartError
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Scheduler
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.offer import check_offer
from wyrmhall.tables.peers import Peers
from wyrmhall.tables.router import Router
from wyrmhall.tables.rows import TableRows
from wyrmhall.tables.sweep import Sweep
from wyrmhall_protocol.documents import ServerInfo
from wyrmhall_protocol.errors import Refusal

_HANDOVER_SECONDS = 2.0

log = logging.getLogger(__name__)


class Core(ABC):
    """Nothing is given the node itself. Each part gets just the other parts that it needs."""

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        shared_url: str | None = None,
        cluster: Cluster | None = None,
    ) -> None:
        check_offer(settings)
        self.settings, self.clock = settings, clock
        self.background = background = Background(clock)
        self.cluster = cluster = cluster or make_cluster(settings, clock)
        self.store = store = Store(settings)
        self.scheduler = scheduler = Scheduler(store, clock, background)
        self.events, self.timers = Events(scheduler, clock, background), Timers(scheduler)

        rows, workers = TableRows(store, self.events), Workers(settings)
        audience = NodeAudience()
        self.health = health = Health(settings, clock, store, cluster)
        self.scrapes = Scrapes(settings, health)
        peers = Peers(clock, cluster, health)
        self.tables = TableContext(
            settings, clock, background, cluster, rows, workers, health, peers
        )
        self.router = Router(self.tables, audience)
        self.gateway = Gateway(settings, clock, background, cluster, health, self.router, audience)

        guesses = Guesses(cluster, settings)
        self._declared = declared = combine(self._features(guesses))
        self._info = self._describe(declared.capabilities, shared_url)
        self.gateway.install(
            declared, AdminGuard(admin_token(settings, store.database.path), guesses)
        )
        self.tables.loadouts.suppliers = declared.loadouts
        for handler in declared.events:
            self.events.subscribe(handler)
        for timer in declared.timers:
            self.timers.register(timer)
        for kind, receive in declared.messages.items():
            cluster.subscribe(kind, receive)

    @abstractmethod
    def _features(self, guesses: Guesses) -> list[Feature]:
        """`guesses` is the one limit on tries of passwords, codes and the admin token."""

    @abstractmethod
    def _describe(self, capabilities: Sequence[str], shared_url: str | None) -> ServerInfo: ...

    def info(self) -> ServerInfo:
        return self._info

    async def start(self) -> None:
        try:
            await self.cluster.start()
            await self.health.start(self.background)
            for repair in self._declared.repairs:
                await repair()
        except (StartError, Refusal) as error:
            await self.background.close()
            await self.store.close()
            raise StartError(str(error)) from None
        self.cluster.on_rejoin.append(self._repair_soon)
        self.gateway.start()
        for interval_ms, step in (
            (self.settings.tick_ms, self.router.tick),
            (self.settings.tick_ms, self.scheduler.run_due),
            *((self.settings.cleanup_ms, repair) for repair in self._declared.repairs),
            *self._declared.loops,
        ):
            self.background.every(interval_ms, step)
        self.background.spawn(Sweep(self.tables, self.router).run())

    def _repair_soon(self) -> None:
        for repair in self._declared.repairs:
            self.background.spawn(repair())

    async def hand_over(self) -> None:
        """Turn unready, give up every table, and send every client to another node."""
        log.info("stopping: handing over %d tables", len(self.router.local.actors))
        self.health.stopping = True
        await self.router.close(_HANDOVER_SECONDS)
        self.gateway.ask_to_reconnect("the server is restarting")
        await self.background.close()
        await self.cluster.close()
        await self.gateway.sockets.wait_until_closed()

    async def close(self) -> None:
        self.tables.workers.close()
        for callback in self._declared.on_close:
            callback()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.store.close(), 1)
