"""Limits that are counted over the whole service."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from wyrmhall.tables.services import Services
from wyrmhall_protocol.errors import Refusal

_MINUTE = 60_000
_HOUR = 60 * _MINUTE


class Quotas:
    def __init__(self, services: Services) -> None:
        self._settings = services.settings
        self._cluster = services.cluster
        self._joins: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._listings = services.store.listings

    async def new_guest(self, address: str) -> None:
        limit = self._settings.guests_per_hour
        await self._spend(f"guests:{address}", limit, _HOUR, "new guests an hour from an address")

    async def guess(self, whose: str) -> None:
        """A try at a password or a code, counted against an address or an account."""
        limit = self._settings.logins_per_hour
        await self._spend(f"logins:{whose}", limit, _HOUR, "tries of a password or code an hour")

    async def chat(self, user: str) -> None:
        await self._spend(f"chat:{user}", self._settings.chat_per_minute, _MINUTE, "lines a minute")

    async def hint(self, user: str) -> None:
        limit = self._settings.hints_per_minute
        await self._spend(f"hints:{user}", limit, _MINUTE, "hints a minute")

    async def new_table(self, user: str) -> None:
        await self.another_table(user)
        limit = self._settings.new_tables_per_hour
        await self._spend(f"tables:{user}", limit, _HOUR, "new tables an hour")

    @asynccontextmanager
    async def joining(self, user: str, table: str) -> AsyncIterator[None]:
        """One join of a user's at a time, or several sent at once would all pass the limit."""
        if self._settings.no_rate_limits:
            yield
            return
        async with self._joins.setdefault(user, asyncio.Lock()):
            await self.another_table(user, table)
            yield

    async def another_table(self, user: str, table: str | None = None) -> None:
        if self._settings.no_rate_limits:
            return
        active, limit = await self._listings.active(user), self._settings.tables_per_user
        if len(active) >= limit and table not in active:
            raise Refusal("rate_limited", f"the limit is {limit} unfinished tables; end one first")

    async def _spend(self, key: str, limit: int, window_ms: int, what: str) -> None:
        if not self._settings.no_rate_limits and await self._cluster.count(key, window_ms) > limit:
            raise Refusal("rate_limited", f"the limit is {limit} {what}")
