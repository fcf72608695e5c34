"""Makes the lobby's push, which is under 64 KiB however busy the hall is."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import msgspec

from wyrmhall.cluster import Cluster
from wyrmhall.features.lobby.shares import fair_list
from wyrmhall.store.store import Store
from wyrmhall_protocol.documents import QueueCount
from wyrmhall_protocol.topics.lobby import LobbyFeed

T = TypeVar("T")

QUEUES_SHOWN = 100
TABLES_BYTES, QUEUES_BYTES = 24 * 1024, 15 * 1024
"""As JSON, for each of the two lists of tables and for the queues."""

BusiestQueues = Callable[[int], Awaitable[list[QueueCount]]]
"""Returns at most so many, the busiest first."""


@dataclass(frozen=True, slots=True)
class LobbyPush:
    cluster: Cluster
    store: Store
    busiest_queues: BusiestQueues

    async def read(self) -> LobbyFeed:
        # A table that starts between the two reads is in both, so they are merged by id.
        tables = {}
        for status in ("waiting", "playing"):
            newest = await self.store.read(partial(fair_list, status=status))
            tables.update({table["id"]: table for table in _within(TABLES_BYTES, newest)})
        queues = _within(QUEUES_BYTES, await self.busiest_queues(QUEUES_SHOWN))
        return LobbyFeed(
            type="lobby",
            tables=list(tables.values()),
            queues=sorted(queues, key=lambda queue: (queue["game"], queue["seats"])),
            online=await self.cluster.online_count(),
        )


def _within(room: int, items: list[T]) -> list[T]:
    """The items in order, but for those that no longer fit."""
    kept = []
    for item in items:
        if (size := len(msgspec.json.encode(item)) + 1) <= room:
            kept.append(item)
            room -= size
    return kept
