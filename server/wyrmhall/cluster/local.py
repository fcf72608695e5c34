"""The cluster of one process."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster.base import Cluster, Interest
from wyrmhall.cluster.messages import Attendance
from wyrmhall.cluster.pool import LocalPool, Pool, T

_PRUNE_MS = 10_000


class LocalCluster(Cluster):
    def __init__(self, clock: Clock, lease_ms: int) -> None:
        super().__init__()
        self._clock = clock
        self._lease_ms = lease_ms
        self._leases: set[str] = set()
        self._online: set[str] = set()
        self._attendance: dict[str, Attendance] = {}
        self._pools: dict[str, Pool[Any]] = {}
        self._counters: dict[str, tuple[int, int]] = {}
        self._background = Background(clock)

    async def start(self) -> None:
        self._background.every(_PRUNE_MS, self._prune)

    async def close(self) -> None:
        await self._background.close()

    def _prune(self) -> None:
        now = self._clock.steady()
        self._counters = {key: each for key, each in self._counters.items() if each[1] > now}

    def connected(self) -> bool:
        return True

    def send(self, node: str, message: Struct) -> None:
        if node == self.node:
            self.deliver(message)

    def broadcast(self, message: Struct) -> None:
        self.deliver(message)

    def multicast(self, interests: Sequence[Interest], message: Struct) -> None:
        self.deliver(message)

    async def claim(self, table: str) -> str:
        self._leases.add(table)
        return self.node

    async def unowned(self, tables: Sequence[str]) -> list[str]:
        return [table for table in tables if table not in self._leases]

    def release(self, table: str) -> None:
        self._leases.discard(table)

    def set_online(self, user: str, online: bool) -> None:
        if online:
            self._online.add(user)
        else:
            self._online.discard(user)

    def set_attendance(self, table: str, attendance: Attendance | None) -> None:
        if attendance is None:
            self._attendance.pop(table, None)
        else:
            self._attendance[table] = attendance

    def when_shared(self, callback: Callable[[], None]) -> None:
        callback()

    async def flush(self) -> None:
        return

    async def online(self, users: Sequence[str]) -> list[str]:
        return [user for user in users if user in self._online]

    async def online_count(self) -> int:
        return len(self._online)

    async def attendance(self, tables: Sequence[str]) -> Mapping[str, Attendance]:
        here = self._attendance
        return {table: Attendance.total([here.get(table, Attendance())]) for table in tables}

    def pool(self, name: str, kind: type[T]) -> Pool[T]:
        return self._pools.setdefault(name, LocalPool(self._clock, self._lease_ms))

    async def count(self, key: str, window_ms: int, step: int = 1) -> int:
        now = self._clock.steady()
        count, until = self._counters.get(key, (0, 0))
        if until <= now:
            count, until = 0, now + window_ms
        if count + step <= 0:
            self._counters.pop(key, None)
            return 0
        self._counters[key] = (count + step, until)
        return count + step
