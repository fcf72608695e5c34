"""Has a user's tables read from the store who that user is now."""

import asyncio
from collections.abc import Iterable

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.tables.orders import Order, RefreshNames
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal


class NameChanged(Message):
    """Each node looks through its tables in memory for those that the user casts, has a
    reservation at or has finished.

    Any other such table reads its users when it is loaded.
    """

    user: str


async def refresh_users(cluster: Cluster, router: Router, user: str, tables: Iterable[str]) -> None:
    cluster.broadcast(NameChanged(user))
    await ask_all(router, None, map(RefreshNames, tables))


async def ask_all(router: Router, user: User | None, orders: Iterable[Order]) -> None:
    """A table that is out of reach holds up no other. Raising has an event tried again."""
    asked = (router.ask(user, order) for order in orders)
    for answer in await asyncio.gather(*asked, return_exceptions=True):
        # A host who does not play has no seat to give up once the game has started.
        seatless = isinstance(answer, Refusal) and answer.code == "not_seated"
        if isinstance(answer, BaseException) and not seatless:
            raise answer
