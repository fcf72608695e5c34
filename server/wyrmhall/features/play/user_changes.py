"""What a ban or a new name does to a user's unfinished tables."""

import asyncio
from dataclasses import dataclass

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import Call, Order, RefreshNames
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import UserBanned, UserRenamed
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.play import Resign


class NameChanged(Message):
    """No index finds a user's reserved seats, so each node looks through its tables in memory.

    Any other table reads the names of its reservations when it is loaded.
    """

    user: str


@dataclass(frozen=True, slots=True)
class UserChanges:
    cluster: Cluster
    users: UserDirectory
    listings: Listings
    router: Router

    async def banned(self, event: UserBanned) -> None:
        """Resigning also frees a waiting seat and cancels a host's table, on any release's node."""
        account = await self.users.by_id(event.user)
        if account is not None and account.banned:
            tables = await self.listings.unfinished(event.user)
            await self._ask_all(account.user, [Resign(0, table) for table in tables])

    async def renamed(self, event: UserRenamed) -> None:
        self.cluster.broadcast(NameChanged(event.user))
        tables = await self.listings.unfinished(event.user)
        await self._ask_all(None, [RefreshNames(table) for table in tables])

    def name_changed(self, message: NameChanged) -> None:
        for actor in self.router.local.actors.values():
            table = actor.table
            if table and table.match.reserved and message.user in table.match.users():
                actor.submit(Call(None, RefreshNames(actor.id), lambda _: None))

    async def _ask_all(self, user: User | None, orders: list[Order]) -> None:
        """A table that is out of reach holds up no other. Raising has the event tried again."""
        asked = (self.router.ask(user, order) for order in orders)
        for answer in await asyncio.gather(*asked, return_exceptions=True):
            # A host who does not play has no seat to give up once the game has started.
            seatless = isinstance(answer, Refusal) and answer.code == "not_seated"
            if isinstance(answer, BaseException) and not seatless:
                raise answer
