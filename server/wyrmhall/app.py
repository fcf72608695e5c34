"""Builds a node, and starts and stops it. This is the one file that names every feature."""

import asyncio
import contextlib
import logging

from wyrmhall.background import Background
from wyrmhall.bots.workers import Workers
from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster, make_cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.accounts.feature import AccountsFeature
from wyrmhall.features.chat.feature import ChatFeature
from wyrmhall.features.chat.mutes import muted_by
from wyrmhall.features.lobby.feature import LobbyFeature
from wyrmhall.features.matchmaking.feature import MatchmakingFeature
from wyrmhall.features.moderation.feature import ModerationFeature
from wyrmhall.features.operations.feature import OperationsFeature
from wyrmhall.features.operations.server_info import describe_server
from wyrmhall.features.play.feature import PlayFeature
from wyrmhall.features.profiles.feature import ProfilesFeature
from wyrmhall.features.ratings.feature import RatingsFeature
from wyrmhall.features.ratings.rows import standing_of
from wyrmhall.features.rematches.feature import RematchesFeature
from wyrmhall.features.replays.feature import ReplaysFeature
from wyrmhall.features.tv.feature import TvFeature
from wyrmhall.gateway.feature import Feature, combine
from wyrmhall.gateway.gateway import Gateway
from wyrmhall.gateway.http.admin import AdminGuard, admin_token
from wyrmhall.gateway.viewers.audience import NodeAudience
from wyrmhall.settings import Settings, StartError
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Scheduler
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.router import Router
from wyrmhall.tables.rows import TableRows
from wyrmhall.tables.sweep import Sweep
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import ServerInfo
from wyrmhall_protocol.errors import Refusal

_HANDOVER_SECONDS = 2.0

log = logging.getLogger(__name__)


class Node:
    """Nothing is given the node itself. Each part gets just the other parts that it needs."""

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        shared_url: str | None = None,
        cluster: Cluster | None = None,
    ) -> None:
        self.settings, self.clock = settings, clock
        self.background = background = Background(clock)
        self.cluster = cluster = cluster or make_cluster(settings, clock)
        self.store = store = Store(settings)
        self.scheduler = scheduler = Scheduler(store, clock, background)
        self.events, self.timers = Events(scheduler, clock, background), Timers(scheduler)

        rows, workers = TableRows(store, self.events), Workers(settings.workers)
        audience = NodeAudience()
        self.tables = TableContext(settings, clock, background, cluster, rows, workers)
        self.router = Router(self.tables, audience)
        self.gateway = Gateway(settings, clock, background, cluster, self.router, audience)

        unit = "tries of a password or code an hour"
        guesses = RateLimit(cluster, settings, "logins", settings.logins_per_hour, HOUR_MS, unit)
        self._declared = declared = combine(self._features(guesses))
        self._info = describe_server(settings, declared.capabilities, shared_url)
        self.gateway.install(
            declared, AdminGuard(admin_token(settings, store.database.path), guesses)
        )
        for handler in declared.events:
            self.events.subscribe(handler)
        for timer in declared.timers:
            self.timers.register(timer)
        for kind, receive in declared.messages.items():
            cluster.subscribe(kind, receive)

    def _features(self, guesses: RateLimit) -> list[Feature]:
        """Where one feature needs something of another, it is passed here as a function."""
        settings, clock, background = self.settings, self.clock, self.background
        store, cluster, router, gateway = self.store, self.cluster, self.router, self.gateway
        online, fanout, streams = gateway.online, gateway.fanout, gateway.streams
        users, listings = UserDirectory(store), Listings(store)
        opener, quota = TableOpener(self.tables, router), TableQuota(settings, cluster, listings)

        ratings = RatingsFeature(store)
        accounts = AccountsFeature(
            settings,
            clock,
            background,
            store,
            self.timers,
            cluster,
            online,
            router,
            guesses,
            muted_by,
            self.info,
        )
        matchmaking = MatchmakingFeature(
            settings,
            clock,
            background,
            store,
            cluster,
            online,
            opener,
            quota,
            fanout,
            ratings.rating_in,
        )
        return [
            accounts.declare(),
            ChatFeature(settings, clock, store, cluster, online, fanout).declare(),
            LobbyFeature(
                settings, cluster, users, listings, opener, quota, fanout, matchmaking.counts
            ).declare(),
            matchmaking.declare(),
            ModerationFeature(
                background, store, cluster, gateway.admission, online, router
            ).declare(),
            OperationsFeature(store, cluster, gateway.admission, self.info).declare(),
            PlayFeature(settings, cluster, online, router, quota, fanout, streams).declare(),
            ProfilesFeature(store, users, accounts.authenticate, ratings.ratings_of).declare(),
            ratings.declare(),
            RematchesFeature(router, opener, quota, fanout).declare(),
            ReplaysFeature(listings, self.tables.rows, router, self.tables.workers).declare(),
            TvFeature(settings, clock, store, cluster, fanout, streams, standing_of).declare(),
        ]

    def info(self) -> ServerInfo:
        return self._info

    async def start(self) -> None:
        try:
            await self.cluster.start()
            for repair in self._declared.repairs:
                await repair()
        except (StartError, Refusal) as error:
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
        self.gateway.admission.closing = True
        await self.router.close(_HANDOVER_SECONDS)
        self.gateway.ask_to_reconnect()
        await self.background.close()
        await self.cluster.close()
        await self.gateway.sockets.wait_until_closed()

    async def close(self) -> None:
        self.tables.workers.close()
        for callback in self._declared.on_close:
            callback()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.store.close(), 1)
