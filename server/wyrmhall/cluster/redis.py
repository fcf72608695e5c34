"""The cluster of many nodes, in Redis."""

import logging
import time
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence

import msgspec

from wyrmhall.clock import Clock
from wyrmhall.cluster import scripts
from wyrmhall.cluster.base import Cluster, Interest
from wyrmhall.cluster.headcount import SAMPLE_SIZE, count_people
from wyrmhall.cluster.heartbeat import Change
from wyrmhall.cluster.link import RedisLink, unreachable
from wyrmhall.cluster.membership import Membership
from wyrmhall.cluster.messages import Attendance
from wyrmhall.cluster.pool import Pool, T
from wyrmhall.cluster.redis_pool import RedisPool
from wyrmhall.cluster.relay import EVERYONE

_NAMES_PER_SCRIPT = 1000

log = logging.getLogger(__name__)


class RedisCluster(Cluster):
    """Changes to leases and presence are sent with the heartbeat, so Redis sees them in order."""

    shared = True

    def __init__(self, url: str, clock: Clock, lease_ms: int, sqlite: bool) -> None:
        """`sqlite` says that this node's store is one that no other node can have."""
        super().__init__()
        self._lease_ms = lease_ms
        self._sqlite = sqlite
        self._online: list[str] = []
        """Sorted, so that a crowd's arrivals need no search for the sample: it is the first few."""
        self._attendance: dict[str, Attendance] = {}
        self._link = RedisLink(url, lease_ms * 2 // 3)
        self._membership = Membership(self, self._link, clock, lease_ms, sqlite, self._presence)
        self._heartbeat, self._relay = self._membership.heartbeat, self._membership.relay

    async def start(self) -> None:
        await self._membership.start()
        if self._sqlite:
            log.warning(
                "--redis is set but the store is SQLite, so no other node can join this one; "
                "several nodes need one PostgreSQL --database"
            )

    async def close(self) -> None:
        await self._membership.close()

    def connected(self) -> bool:
        return time.monotonic() < self._membership.lease.until

    def send(self, node: str, message: msgspec.Struct) -> None:
        if node == self.node:
            self.deliver(message)
        else:
            self._relay.send(node, message)

    def broadcast(self, message: msgspec.Struct) -> None:
        self._relay.multicast(EVERYONE, message)
        self.deliver(message)

    def multicast(self, interests: Sequence[Interest], message: msgspec.Struct) -> None:
        self._relay.multicast(interests, message)
        self.deliver(message)

    async def claim(self, table: str) -> str:
        owner = await self._heartbeat.claim(table) if self.connected() else None
        # The cluster may have been lost, and the lease with it, since the answer came.
        if owner is None or self._link.down:
            raise unreachable(self._link.down or "this node's lease has run out")
        return owner

    async def unowned(self, tables: Sequence[str]) -> list[str]:
        held = await self._held("leases", tables)
        return [table for table in tables if table not in held]

    def release(self, table: str) -> None:
        self._heartbeat.record(("release", table, b""))

    def set_online(self, user: str, online: bool) -> None:
        at = bisect_left(self._online, user)
        listed = self._online[at : at + 1] == [user]
        if online and not listed:
            self._online.insert(at, user)
        elif listed and not online:
            del self._online[at]
        self._heartbeat.record(("online" if online else "offline", user, b""))
        # Of fewer users Redis lists them all.
        if at <= SAMPLE_SIZE < len(self._online):
            self._heartbeat.record(_sampled(self._online))

    def set_attendance(self, table: str, attendance: Attendance | None) -> None:
        if attendance == self._attendance.get(table):
            return
        if attendance is None:
            del self._attendance[table]
            self._heartbeat.record(("unwatched", table, b""))
        else:
            self._attendance[table] = attendance
            self._heartbeat.record(_watched(table, attendance))

    def _presence(self) -> list[Change]:
        online: list[Change] = [("online", user, b"") for user in self._online]
        watched = [_watched(*each) for each in self._attendance.items()]
        return [*online, _sampled(self._online), *watched]

    def when_shared(self, callback: Callable[[], None]) -> None:
        self._heartbeat.when_shared(callback)

    async def flush(self) -> None:
        if self.connected():
            await self._heartbeat.flush()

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
        found = await self._link.run(scripts.ONLINE, SAMPLE_SIZE)
        if isinstance(found, int):
            return found
        return count_people([(count, sample.decode().split()) for count, sample in found])

    async def attendance(self, tables: Sequence[str]) -> Mapping[str, Attendance]:
        found = await self._link.run(scripts.ATTENDANCE, *tables)
        return {
            table: Attendance.total([msgspec.json.decode(part, type=Attendance) for part in parts])
            for table, parts in zip(tables, found, strict=True)
        }

    def pool(self, name: str, kind: type[T]) -> Pool[T]:
        return RedisPool(self._link, name, kind, self._lease_ms)

    async def count(self, key: str, window_ms: int, step: int = 1) -> int:
        return int(await self._link.run(scripts.COUNT, key, window_ms, step))


def _sampled(in_order: Sequence[str]) -> Change:
    return ("sampled", "", " ".join(in_order[:SAMPLE_SIZE]).encode())


def _watched(table: str, attendance: Attendance) -> Change:
    return ("watched", table, msgspec.json.encode(attendance))
