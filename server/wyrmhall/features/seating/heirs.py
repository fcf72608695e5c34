"""Passes the open tables of a guest who has signed in to their heir."""

from sqlalchemy import Connection

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.tables.history import move_history, tables_of
from wyrmhall.tables.refreshing import refresh_users
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import users
from wyrmhall.users.events import GuestCarried
from wyrmhall.users.former_guests import heir_of
from wyrmhall.users.locks import lock_users

REVISIT_MS = MINUTE_MS


class Heirs:
    """A table that has ended for its players, or at which both sat, keeps the guest's row.

    So the guest is looked at again until all of their tables have closed or passed on. The first
    such look also finds a seat that they were taking as they signed in.
    """

    def __init__(
        self, clock: Clock, store: Store, timers: Timers, cluster: Cluster, router: Router
    ) -> None:
        self._clock = clock
        self._store = store
        self._timers = timers
        self._cluster = cluster
        self._router = router
        self.revisit = Timer("seating.revisit_guest", self._revisit)

    async def carried(self, event: GuestCarried) -> Effect:
        return await self._pass_on(event.guest, await self._tables_left(event.guest))

    async def _revisit(self, guest: str) -> Effect:
        left = await self._tables_left(guest)
        return await self._pass_on(guest, left) if left else None

    async def _tables_left(self, guest: str) -> list[str]:
        return await self._store.read(
            lambda connection: tables_of(connection, guest) if heir_of(connection, guest) else []
        )

    async def _pass_on(self, guest: str, tables: list[str]) -> Effect:
        await refresh_users(self._cluster, self._router, guest, tables)

        def effect(connection: Connection) -> None:
            self._timers.set(connection, self.revisit.name, guest, self._clock.now() + REVISIT_MS)
            heir = heir_of(connection, guest)
            if heir is not None and lock_users(connection, users.c.id == heir):
                move_history(connection, guest, heir)

        return effect
