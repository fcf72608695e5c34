"""Rate limits that are counted over all nodes."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

from wyrmhall.cluster.base import Cluster
from wyrmhall.settings import Settings
from wyrmhall_protocol.errors import Refusal


@dataclass(frozen=True, slots=True)
class RateLimit:
    cluster: Cluster
    settings: Settings
    name: str
    limit: int
    window_ms: int
    unit: str
    """Ends the refusal's sentence: "the limit is 30 ..."."""

    async def spend(self, whose: str) -> None:
        """Count one use by a user or an address, and refuse it if that is one too many."""
        if not await self._take(whose):
            raise self._refusal()

    @contextlib.asynccontextmanager
    async def counting(
        self, whose: str, applies: Callable[[], Awaitable[bool]] | None = None
    ) -> AsyncIterator[None]:
        """Count one use unless it is refused. `applies` may excuse one that is over the limit."""
        taken = await self._take(whose)
        if not taken and (applies is None or await applies()):
            raise self._refusal()
        try:
            yield
        except Refusal:
            if taken:
                await self.give_back(whose)
            raise

    async def require_room(self, whose: str, applies: Callable[[], Awaitable[bool]]) -> None:
        """Refuse as `counting` would, but count nothing."""
        spent = not self.settings.no_rate_limits and await self._count(whose, 0) >= self.limit
        if spent and await applies():
            raise self._refusal()

    async def give_back(self, whose: str) -> None:
        """Undo a use that turned out not to count. If the cluster is out of reach, it stays."""
        if not self.settings.no_rate_limits:
            with contextlib.suppress(Refusal):
                await self._count(whose, -1)

    async def _take(self, whose: str) -> bool:
        if self.settings.no_rate_limits or await self._count(whose, 1) <= self.limit:
            return True
        await self.give_back(whose)
        return False

    def _refusal(self) -> Refusal:
        return Refusal("rate_limited", f"the limit is {self.limit} {self.unit}")

    async def _count(self, whose: str, step: int) -> int:
        return await self.cluster.count(f"{self.name}:{whose}", self.window_ms, step)
