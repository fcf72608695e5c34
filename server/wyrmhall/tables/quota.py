"""How many tables one user may have, and make."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from wyrmhall.clock import HOUR_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.settings import Settings
from wyrmhall.tables.listings import Listings
from wyrmhall_protocol.errors import Refusal


class TableQuota:
    def __init__(self, settings: Settings, cluster: Cluster, listings: Listings) -> None:
        self._settings = settings
        self._listings = listings
        self._new_tables = RateLimit(
            cluster, settings, "tables", settings.new_tables_per_hour, HOUR_MS, "new tables an hour"
        )
        self._joins: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def spend_new_table(self, user: str) -> None:
        await self.require_room(user)
        await self._new_tables.spend(user)

    @asynccontextmanager
    async def joining(self, user: str, table: str) -> AsyncIterator[None]:
        """Lets a user join one table at a time. Joins sent at once would all pass the limit."""
        if self._settings.no_rate_limits:
            yield
            return
        async with self._joins.setdefault(user, asyncio.Lock()):
            await self.require_room(user, table)
            yield

    async def require_room(self, user: str, table: str | None = None) -> None:
        """Refuse a user who has too many unfinished tables, unless `table` is one of them."""
        if self._settings.no_rate_limits:
            return
        own, limit = await self._listings.unfinished(user), self._settings.tables_per_user
        if len(own) >= limit and table not in own:
            raise Refusal("rate_limited", f"the limit is {limit} unfinished tables; end one first")
