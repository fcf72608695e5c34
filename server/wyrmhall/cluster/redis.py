"""The cluster of many nodes, in Redis."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Mapping, Sequence

import msgspec

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster import scripts
from wyrmhall.cluster.base import Cluster
from wyrmhall.cluster.link import RedisLink, unreachable
from wyrmhall.cluster.messages import Attendance, NodeLeft
from wyrmhall.cluster.pool import Pool, T
from wyrmhall.cluster.redis_pool import RedisPool
from wyrmhall.cluster.relay import EVERYONE, Relay
from wyrmhall.settings import StartError
from wyrmhall_protocol.errors import Refusal

Change = tuple[str, str, bytes]

_BEATS_PER_LEASE = 6
_START_SECONDS = 10
_NAMES_PER_SCRIPT = 1000

log = logging.getLogger(__name__)


class RedisCluster(Cluster):
    """Changes to leases and presence are sent with the heartbeat, so Redis sees them in order.

    Leases are timed by the real clock, since Redis expires them by its own.
    """

    shared = True

    def __init__(self, url: str, clock: Clock, lease_ms: int) -> None:
        super().__init__()
        self._lease_ms = lease_ms
        self._link = RedisLink(url, lease_ms * 2 // 3)
        self._relay = Relay(self._link, self.node, lease_ms, self.deliver)
        self._background = Background(clock)
        self._online: set[str] = set()
        self._attendance: dict[str, Attendance] = {}
        self._changes: list[Change] = []
        self._claims: list[asyncio.Future[str | None]] = []
        self._flushes: list[asyncio.Future[str | None]] = []
        self._wanted = asyncio.Event()
        self._member = False
        self._leased_until = 0.0
        self.subscribe(NodeLeft, lambda _: self._wanted.set())

    async def start(self) -> None:
        try:
            async with asyncio.timeout(_START_SECONDS):
                await self._first_beat()
                self._background.spawn(self._relay.listen_forever(self.decoder()))
                await self._relay.listening.wait()
        except (Refusal, TimeoutError) as error:
            await self._background.close()
            await self._link.close()
            cause = str(error.__cause__ or "").partition("\n")[0] or "it did not answer in time"
            raise StartError(f"cannot use Redis at {self._link.address}: {cause}") from None
        self._relay.on_listening = self._rejoined
        self._background.spawn(self._relay.publish_forever())
        self._background.spawn(self._beat_forever())

    async def _first_beat(self) -> None:
        """Retries after a timeout, because a machine on which a node starts is often busy."""
        while not self._member:
            try:
                await self._beat()
            except Refusal as refusal:
                if not isinstance(refusal.__cause__, TimeoutError):
                    raise

    async def close(self) -> None:
        await self._background.close()
        self._member, self._leased_until = False, 0.0
        self._settle(self._claims + self._flushes, [])
        with contextlib.suppress(Refusal):
            await self._link.run(scripts.LEAVE, self.node)
            self._relay.send(EVERYONE, NodeLeft(self.node))
            await self._relay.publish()
        await self._link.close()

    def connected(self) -> bool:
        return time.monotonic() < self._leased_until

    async def _beat_forever(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._lease_ms / _BEATS_PER_LEASE / 1000):
                    await self._wanted.wait()
            was_member = self._member
            try:
                await self._beat()
            except Refusal as refusal:
                self._disconnect(str(refusal.__cause__) or "it did not answer in time")
            if self._member and not was_member:
                log.info("joined the cluster again")
                self._rejoined()

    async def _beat(self) -> None:
        self._wanted.clear()
        changes, claims, flushes = self._changes, self._claims, self._flushes
        self._changes, self._claims, self._flushes = [], [], []
        afresh = not self._member
        if afresh:
            changes = [("online", user, b"") for user in self._online]
            changes += [
                _watched(table, attendance) for table, attendance in self._attendance.items()
            ]
        arguments = [self.node, self._lease_ms, int(afresh), *(x for c in changes for x in c)]
        owners: list[str] = []
        sent_at = time.monotonic()
        try:
            reply = await self._link.run(scripts.BEAT, *arguments, client=self._link.priority)
            if not reply:
                self._disconnect("Redis has forgotten this node")
                self._wanted.set()
                return
            owners = [owner.decode() for owner in reply[1]]
        finally:
            self._settle(claims + flushes, owners)
        # Counted from before the request, so that we give up our leases before Redis expires them.
        self._member, self._leased_until = True, sent_at + self._lease_ms / 1000
        before, self.nodes = self.nodes, frozenset(node.decode() for node in reply[0])
        if gone := before - self.nodes:
            for callback in self.on_nodes_gone:
                callback(gone)

    @staticmethod
    def _settle(waiting: list[asyncio.Future[str | None]], owners: list[str]) -> None:
        for index, future in enumerate(waiting):
            if not future.done():
                future.set_result(owners[index] if index < len(owners) else None)

    def _disconnect(self, cause: str) -> None:
        if not self._member:
            return
        log.error("lost the cluster, and gave up every table: %s", cause)
        self._member, self._leased_until = False, 0.0
        self._settle(self._claims + self._flushes, [])
        self._changes, self._claims, self._flushes = [], [], []
        for callback in self.on_disconnect:
            callback()

    def _rejoined(self) -> None:
        for callback in self.on_rejoin:
            callback()

    def _change(self, change: Change) -> None:
        self._changes.append(change)
        if self._member:
            self._wanted.set()

    def send(self, node: str, message: msgspec.Struct) -> None:
        if node == self.node:
            self.deliver(message)
        else:
            self._relay.send(node, message)

    def broadcast(self, message: msgspec.Struct) -> None:
        self._relay.send(EVERYONE, message)
        self.deliver(message)

    async def claim(self, table: str) -> str:
        if not self.connected():
            raise unreachable()
        answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._claims.append(answer)
        self._change(("claim", table, b""))
        if (owner := await answer) is None:
            raise unreachable()
        return owner

    async def unowned(self, tables: Sequence[str]) -> list[str]:
        held = await self._held("leases", tables)
        return [table for table in tables if table not in held]

    def release(self, table: str) -> None:
        self._change(("release", table, b""))

    def set_online(self, user: str, online: bool) -> None:
        if online:
            self._online.add(user)
        else:
            self._online.discard(user)
        self._change(("online" if online else "offline", user, b""))

    def set_attendance(self, table: str, attendance: Attendance | None) -> None:
        if attendance is None:
            self._attendance.pop(table, None)
            self._change(("unwatched", table, b""))
        else:
            self._attendance[table] = attendance
            self._change(_watched(table, attendance))

    async def flush(self) -> None:
        if self.connected():
            done: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
            self._flushes.append(done)
            self._wanted.set()
            await done

    async def online(self, users: Sequence[str]) -> list[str]:
        held = await self._held("users", users)
        return [user for user in users if user in held]

    async def _held(self, kind: str, names: Sequence[str]) -> set[str]:
        held: set[str] = set()
        for start in range(0, len(names), _NAMES_PER_SCRIPT):
            some = names[start : start + _NAMES_PER_SCRIPT]
            held.update(name.decode() for name in await self._link.run(scripts.HELD, kind, *some))
        return held

    async def online_count(self) -> int:
        return int(await self._link.run(scripts.ONLINE_COUNT))

    async def attendance(self, tables: Sequence[str]) -> Mapping[str, Attendance]:
        totals = {}
        for table, found in zip(
            tables, await self._link.run(scripts.ATTENDANCE, *tables), strict=True
        ):
            parts = [msgspec.json.decode(part, type=Attendance) for part in found]
            seats = tuple(sorted({seat for part in parts for seat in part.seats}))
            totals[table] = Attendance(seats, sum(part.spectators for part in parts))
        return totals

    def pool(self, name: str, kind: type[T]) -> Pool[T]:
        return RedisPool(self._link, name, kind, self._lease_ms)

    async def count(self, key: str, window_ms: int) -> int:
        return int(await self._link.run(scripts.COUNT, key, window_ms))


def _watched(table: str, attendance: Attendance) -> Change:
    return ("watched", table, msgspec.json.encode(attendance))
