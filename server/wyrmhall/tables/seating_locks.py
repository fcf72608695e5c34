"""Lets one request at a time take a seat, over all nodes."""

from contextlib import AbstractAsyncContextManager

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.turns import Locks
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import User


class SeatingLocks:
    """Nobody waits once the game has started, since no seat can then be taken.

    A request that is resent after its node died would otherwise wait for its own lock to expire,
    while the player's clock ran.
    """

    def __init__(self, cluster: Cluster, router: Router, name: str) -> None:
        self._locks = Locks(cluster, name)
        self._router = router

    def of(self, key: str, user: User, table: str) -> AbstractAsyncContextManager[None]:
        async def has_started() -> bool:
            seen = await self._router.ask(user, GetSnapshot(table))
            return bool(seen.snapshot["public"]["status"] != "waiting")

        return self._locks.of(key, exempt=has_started)
