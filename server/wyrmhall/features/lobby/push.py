"""Makes the lobby's push, which is under 64 KiB however busy the hall is."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.lobby.lists import Barred, LiveTables, open_tables
from wyrmhall.store.store import Store
from wyrmhall_protocol.documents import Listing, QueueCount
from wyrmhall_protocol.topics.lobby import LobbyFeed

T = TypeVar("T")

QUEUES_SHOWN = 100
TABLES_BYTES, QUEUES_BYTES = 24 * 1024, 15 * 1024
"""As JSON, for each of the two lists of tables and for the queues."""
_REST = 4
"""The lists are kept for this many times as long as they took to read, which a flood makes long."""

BusiestQueues = Callable[[int], Awaitable[list[QueueCount]]]
"""Returns at most so many, the busiest first."""


class LobbyPush:
    def __init__(
        self, clock: Clock, store: Store, cluster: Cluster, busiest_queues: BusiestQueues
    ) -> None:
        self._clock = clock
        self._store = store
        self._cluster = cluster
        self._busiest_queues = busiest_queues
        self._live = LiveTables(store, cluster, clock)
        self._kept_until = 0.0
        self.barred: Barred = {}

    async def read(self, shown: LobbyFeed | None) -> LobbyFeed:
        if shown is not None and self._clock.monotonic() < self._kept_until:
            tables = shown["tables"]
        else:
            tables = await self._read_tables()
        queues = _within(QUEUES_BYTES, await self._busiest_queues(QUEUES_SHOWN))
        return LobbyFeed(
            type="lobby",
            tables=tables,
            queues=sorted(queues, key=lambda queue: (queue["game"], queue["seats"])),
            online=await self._cluster.online_count(),
        )

    def tailor(self, push: LobbyFeed, user: str) -> LobbyFeed | None:
        """The push without the open tables that would turn this user away, if there are any."""
        if (barred := self.barred.get(user)) is None:
            return None
        kept = [t for t in push["tables"] if t["id"] not in barred or t["status"] != "waiting"]
        return {**push, "tables": kept}

    async def _read_tables(self) -> list[Listing]:
        began = self._clock.monotonic()
        waiting, self.barred = await open_tables(self._store)
        lists = waiting, await self._live.read()
        # A table that starts between the two reads is in both, so they are merged by id.
        tables = {table["id"]: table for each in lists for table in _within(TABLES_BYTES, each)}
        now = self._clock.monotonic()
        self._kept_until = now + _REST * (now - began)
        return list(tables.values())


def _within(room: int, items: list[T]) -> list[T]:
    """The items in order, but for those that no longer fit."""
    kept = []
    for item in items:
        if (size := len(msgspec.json.encode(item)) + 1) <= room:
            kept.append(item)
            room -= size
    return kept
