"""Ways to make requests wait for each other, where refusing them would hit the innocent."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from weakref import WeakValueDictionary

from wyrmhall.cluster.base import Cluster
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

_HELD_MS = 5_000
"""When a lock ends by itself, in case its node has died."""
_RETRY_SECONDS = 0.02
_RETRIES = 300


class Turns:
    """On this node, only so many requests with the same key go on at once."""

    def __init__(self, at_once: int = 1) -> None:
        self._at_once = at_once
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, key: str) -> asyncio.Semaphore:
        return self._lines.setdefault(key, asyncio.Semaphore(self._at_once))


class Locks:
    """Over all nodes, one request with the same key goes on at once.

    The cluster may forget a lock, so it must guard nothing that the store could decide.
    """

    def __init__(self, cluster: Cluster, name: str) -> None:
        self._cluster = cluster
        self._name = name
        self._turns = Turns()

    @contextlib.asynccontextmanager
    async def of(
        self, key: str, exempt: Callable[[], Awaitable[bool]] | None = None
    ) -> AsyncIterator[None]:
        """If the lock is taken, a request for which `exempt` is true goes on without it."""
        counter = f"{self._name}:{key}"
        if not await self._take(counter):
            if exempt is not None and await exempt():
                yield
                return
            # In turns, so that only one of this node's requests keeps asking the cluster.
            async with self._turns.of(key):
                await self._wait_for(counter)
        try:
            yield
        finally:
            with contextlib.suppress(Refusal):
                await self._cluster.count(counter, _HELD_MS, -(2**31))

    async def _take(self, counter: str) -> bool:
        return await self._cluster.count(counter, _HELD_MS) == 1

    async def _wait_for(self, counter: str) -> None:
        for _ in range(_RETRIES):
            if await self._take(counter):
                return
            await asyncio.sleep(_RETRY_SECONDS)
        raise unavailable("busy", "another request is in the way; try again")
