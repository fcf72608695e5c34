"""Rate limits that are counted over all nodes."""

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
        if self.settings.no_rate_limits:
            return
        if await self.cluster.count(f"{self.name}:{whose}", self.window_ms) > self.limit:
            raise Refusal("rate_limited", f"the limit is {self.limit} {self.unit}")
