"""What a tournament orders of its tables. Each order is repeated until it has worked."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wyrmhall.tables.orders import Adjudicate, EndTable, is_suspension
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.play import Resign

T = TypeVar("T")

_AT_ONCE = 8


@dataclass(frozen=True, slots=True)
class TableOrders:
    """Each method returns whether every table was reached. One that is not holds up no other."""

    router: Router

    async def adjudicate(self, tables: Sequence[str]) -> bool:
        return await _for_each(tables, self._adjudicate)

    async def abort(self, tables: Sequence[str]) -> bool:
        return await _for_each(tables, lambda table: self.router.ask(None, EndTable(table)))

    async def resign(self, players: Sequence[tuple[str, str]]) -> bool:
        """Each is a user and their table."""
        return await _for_each(players, lambda player: self._resign(*player))

    async def _adjudicate(self, table: str) -> None:
        try:
            await self.router.ask(None, Adjudicate(table))
        except Refusal as refusal:
            if not is_suspension(refusal):
                raise
            await self.router.ask(None, EndTable(table))

    async def _resign(self, user: str, table: str) -> None:
        await self.router.ask(User(id=user, name=""), Resign(0, table))


async def _for_each(items: Sequence[T], order: Callable[[T], Awaitable[object]]) -> bool:
    async def reached(item: T) -> bool:
        try:
            await order(item)
        except Refusal as refusal:
            return refusal.code != "unavailable"
        return True

    outcomes: list[bool] = []
    for start in range(0, len(items), _AT_ONCE):
        outcomes += await asyncio.gather(*map(reached, items[start : start + _AT_ONCE]))
    return all(outcomes)
