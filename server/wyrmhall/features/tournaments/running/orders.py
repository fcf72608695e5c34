"""What a tournament orders of its tables. Each order is repeated until it has worked."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap

from wyrmhall.tables.orders import Adjudicate, CallOff, EndTable, Order, is_suspension
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.play import Resign

_AT_ONCE = 8

_Outcome = Refusal | None


@dataclass(frozen=True, slots=True)
class TableOrders:
    """A table that cannot be reached holds up no other."""

    router: Router

    async def adjudicate(self, late_ms: Mapping[str, int]) -> list[str]:
        """A suspended table is aborted instead. Returns those that no node can even abort."""
        orders = [(None, Adjudicate(table, late)) for table, late in late_ms.items()]
        suspended = _suspended(list(late_ms), await self._send(orders))
        return _suspended(suspended, await self._send([(None, EndTable(t)) for t in suspended]))

    async def abort(self, tables: Sequence[str], *, rated: bool) -> bool:
        """Returns whether that is done, or else is worth another try.

        A rated game that has begun is played out, or an organiser could void their own loss.
        """
        orders = [(None, CallOff(table, "admin") if rated else EndTable(table)) for table in tables]
        return _settled(await self._send(orders))

    async def resign(self, players: Sequence[tuple[str, str]]) -> bool:
        """Each is a user and their table. Returns as `abort` does."""
        orders = [(User(id=user, name=""), Resign(0, table)) for user, table in players]
        return _settled(await self._send(orders))

    async def _send(self, orders: Sequence[tuple[User | None, Order]]) -> list[_Outcome]:
        outcomes: list[_Outcome] = []
        for start in range(0, len(orders), _AT_ONCE):
            outcomes += await asyncio.gather(*starmap(self._ask, orders[start : start + _AT_ONCE]))
        return outcomes

    async def _ask(self, user: User | None, order: Order) -> _Outcome:
        try:
            await self.router.ask(user, order)
        except Refusal as refusal:
            return refusal
        return None


def _suspended(tables: Sequence[str], outcomes: Sequence[_Outcome]) -> list[str]:
    pairs = zip(tables, outcomes, strict=True)
    return [table for table, refusal in pairs if refusal and is_suspension(refusal)]


def _settled(outcomes: Sequence[_Outcome]) -> bool:
    return not any(
        each and each.code == "unavailable" and not is_suspension(each) for each in outcomes
    )
