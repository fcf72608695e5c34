"""Ends tables, and voids results."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.order import Order
from wyrmhall.store.store import Store
from wyrmhall.tables.orders import EndTable
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import Acted

Void = Callable[[str], Awaitable[int]]


@dataclass(frozen=True, slots=True)
class MatchActions:
    store: Store
    users: UserDirectory
    router: Router
    log: ModerationLog
    take_back_match: Void
    take_back_results: Void

    async def end_table(self, order: Order) -> Acted:
        await self._require_outsider(order)
        async with self.log.ahead(order, table_id=order.target):
            await self.router.ask(None, EndTable(order.target))
        return {}

    async def void_match(self, order: Order) -> Acted:
        await self._require_outsider(order)
        async with self.log.ahead(order, table_id=order.target):
            return {"changed": await self.take_back_match(order.target)}

    async def void_results(self, order: Order) -> Acted:
        user = await order.find_user(self.users)

        def check(connection: Connection) -> None:
            order.by.require_reach(connection, user["id"])
            if order.by.was_rated_against(connection, user["id"]):
                raise Refusal("forbidden", "you played a rated match with them; ask the operator")

        await self.store.read(check)
        async with self.log.ahead(order, user["id"]):
            return {"user": user, "changed": await self.take_back_results(user["id"])}

    async def _require_outsider(self, order: Order) -> None:
        if await self.store.read(partial(order.by.takes_part_in, table=order.target)):
            raise Refusal("forbidden", "you have a part in that match; ask someone else")
