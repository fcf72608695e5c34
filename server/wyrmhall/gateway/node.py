"""One node: all of its parts, how they start, and how they stop."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from importlib.metadata import version

import wyrmhall_protocol
from wyrmhall import metrics
from wyrmhall.background import Background, now_ms
from wyrmhall.cluster import make_cluster
from wyrmhall.gateway.audiences import Audiences
from wyrmhall.gateway.door import Address, Door
from wyrmhall.gateway.feeds import Feeds
from wyrmhall.gateway.outbox import Outbox
from wyrmhall.gateway.people import People
from wyrmhall.gateway.reader import Reader
from wyrmhall.gateway.socket import CLOSE_SECONDS, Socket
from wyrmhall.gateway.streams import Streams
from wyrmhall.lobby import matchmaking
from wyrmhall.lobby.accounts import Accounts
from wyrmhall.lobby.opening import Opening
from wyrmhall.lobby.quotas import Quotas
from wyrmhall.pulse import BEAT_MS, Pulse
from wyrmhall.settings import Settings, StartError
from wyrmhall.store import Store
from wyrmhall.tables.services import Services
from wyrmhall.tables.sweep import Sweep
from wyrmhall.tables.workers import Workers
from wyrmhall_protocol import limits, requests
from wyrmhall_protocol.codecs import CODECS
from wyrmhall_protocol.documents import ServerInfo
from wyrmhall_protocol.errors import Close, Refusal

_HANDOVER_SECONDS = 2.0
_TICKET_MEMORY_MS = requests.DAY_MS
_EXTRA_FEATURES = ("clocks", "delay", "private_tables", "ratings", "replays", "streams")
_SIZE_LIMITS = ("max_frame_bytes", "max_depth", "max_items", "max_string", "hello_ms", "ping_ms")
_RATE_LIMITS = (
    "requests_per_second",
    "tables_per_user",
    "watches_per_user",
    "chat_per_minute",
    "hints_per_minute",
)

log = logging.getLogger(__name__)


class Node:
    def __init__(self, settings: Settings, shared_url: str | None) -> None:
        self.settings = settings
        self.frame_limits = settings.frame_limits
        self.readers = {codec: Reader(codec, self.frame_limits) for codec in CODECS.values()}
        self.info = _describe(settings, shared_url)
        self.background = Background()
        self.cluster = make_cluster(settings)
        self.store = Store(settings)
        self.workers = Workers(settings.workers)
        self._pulse = Pulse()
        services = Services(
            settings, self.store, self.cluster, self.workers, self.background, self._pulse
        )
        self.door = Door(settings)
        self.sockets: set[Socket] = set()
        self.outbox = Outbox()
        self.audiences = Audiences(services)
        self.router = self.audiences.router
        self.people = People(services, self.audiences, self.door)
        self.quotas = Quotas(services)
        self.accounts = Accounts(services, self.router, self.quotas)
        self.opening = Opening(services, self.router, self.accounts, self.quotas)
        self.matchmaking = matchmaking.Matchmaking(
            services, self.opening, self.quotas, self.people.is_here, self.people.seat
        )
        self.people.on_left = self.matchmaking.user_left
        self.feeds = Feeds(services, self.matchmaking)
        self.streams = Streams(settings, self.door, self.audiences, self.feeds)
        self.people.on_bans += [self._end_banned, self.streams.end_banned]
        self._sweep = Sweep(services, self.router)

    async def start(self) -> None:
        try:
            await self.cluster.start()
            await self.people.load_bans()
        except (StartError, Refusal) as error:
            await self.store.close()
            raise StartError(str(error)) from None
        settings, every = self.settings, self.background.every
        loop = asyncio.get_running_loop()
        metrics.TASKS.set_function(lambda: len(asyncio.all_tasks(loop)))
        every(BEAT_MS, self._pulse.beat)
        every(settings.tick_ms, self._check_sockets)
        every(settings.tick_ms, self.audiences.tick)
        every(settings.tick_ms, self.audiences.share_presence)
        every(settings.tick_ms, self.feeds.tick)
        every(settings.tick_ms, self.matchmaking.reassert)
        every(matchmaking.ROUND_MS, self.matchmaking.match)
        every(settings.cleanup_ms, self._clean_up)
        self.background.spawn(self._sweep.run())

    async def failing(self) -> list[str]:
        """What keeps this node from being ready."""
        checks = {
            "stopping": not self.door.closing,
            "redis": self.cluster.sure(),
            "database": await self.store.healthy(),
        }
        return [name for name, well in checks.items() if not well]

    def _check_sockets(self) -> None:
        # After a freeze, the pongs that are waiting get the time to be read.
        if now_ms() - self._pulse.awake_since() < self.settings.tick_ms:
            return
        now = time.monotonic()
        for socket in [each for each in self.sockets if each.check_at <= now]:
            socket.check(now)

    def _end_banned(self, is_banned: Callable[[Address], bool]) -> None:
        for socket in list(self.sockets):
            socket.end_if_banned(is_banned)

    async def _clean_up(self) -> None:
        self.door.tidy()
        await self.people.recheck()
        await self.store.tickets.forget(now_ms() - _TICKET_MEMORY_MS)
        while await self.store.users.expire_guests(now_ms() - self.settings.guest_ms):
            pass

    async def hand_over(self) -> None:
        """Turn unready, give up every table, and send every client to another node."""
        log.info("stopping: handing over %d tables", len(self.router.host.actors))
        self.door.closing = True
        await self.router.close(_HANDOVER_SECONDS)
        self.streams.end_all()
        for socket in list(self.sockets):
            socket.close(Close.RESTART, "the server is restarting")
        await self.background.close()
        await self.cluster.close()
        deadline = time.monotonic() + CLOSE_SECONDS
        while self.sockets and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        for socket in list(self.sockets):
            socket.abort()

    async def close(self) -> None:
        self.workers.close()
        self.accounts.passwords.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.store.close(), 1)


def _describe(settings: Settings, shared_url: str | None) -> ServerInfo:
    told = _SIZE_LIMITS if settings.no_rate_limits else _SIZE_LIMITS + _RATE_LIMITS
    info = ServerInfo(
        version=version("wyrmhall"),
        protocol=wyrmhall_protocol.VERSION,
        features=sorted([*requests.REQUESTS, *_EXTRA_FEATURES]),
        limits={name: getattr(settings, name) for name in told}
        | {
            "max_name": limits.MAX_NAME,
            "max_chat": limits.MAX_CHAT,
            "max_entropy": limits.MAX_ENTROPY,
        },
    )
    if shared_url:
        info["url"] = shared_url
    if settings.pass_code:
        info["invite_only"] = True
    return info
