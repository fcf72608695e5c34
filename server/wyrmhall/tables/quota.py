"""How many tables one user may have, and make.

Whatever gives a user a table counts theirs under a lock on their row, and stores the new one in the
same transaction. A join is stored later, by its table, so it stores a hold until then.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from weakref import WeakValueDictionary

from sqlalchemy import Connection, bindparam, delete, select, true

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.ids import unguessable
from wyrmhall.settings import Settings
from wyrmhall.store.scheduler import scheduled
from wyrmhall.store.store import Store, chunks
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.tables.listings import SEATS_WITH_TABLES
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal

HOLD_MS = 30_000
"""How long a join whose outcome is unknown counts as a table."""

_HOLD = "tables.hold_seat"
"""A hold is a stored timer that does nothing but go away. Its key is `USER NONCE TABLE`."""
_HOLDS = select(scheduled.c.key).where(scheduled.c.handler == _HOLD)
_SEATS = (
    select(seats.c.user_id, tables.c.id)
    .select_from(SEATS_WITH_TABLES)
    .where(seats.c.user_id.in_(bindparam("users", expanding=True)), seats.c.active == true())
)


class TableQuota:
    def __init__(
        self, settings: Settings, clock: Clock, store: Store, timers: Timers, cluster: Cluster
    ) -> None:
        self._lifted = settings.no_rate_limits
        self._limit = settings.tables_per_user
        self._clock = clock
        self._store = store
        self._timers = timers
        self._new_tables = RateLimit(
            cluster, settings, "tables", settings.new_tables_per_hour, HOUR_MS, "new tables an hour"
        )
        self._joins: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.hold_expiry = Timer(_HOLD, _do_nothing)

    # Early checks, which take no lock

    async def spend_new_table(self, user: str) -> None:
        await self.require_room(user)
        await self._new_tables.spend(user)

    async def require_room(self, user: str, table: str | None = None) -> None:
        """Refuse a user who has too many unfinished tables, unless `table` is one of them."""
        if await self.full([user], table):
            raise self._too_many()

    async def full(self, ids: Sequence[str], table: str | None = None) -> set[str]:
        """Those of the users who have no room for another table, or for this one."""
        if self._lifted or not ids:
            return set()
        return await self._store.read(lambda connection: self._full(connection, ids, table))

    # The checks that decide

    def lock_room(
        self, connection: Connection, ids: Sequence[str], table: str | None = None
    ) -> bool:
        """Whether all of the users have room. If so, they keep it until the transaction ends."""
        if self._lifted:
            return True
        lock_users(connection, users.c.id.in_(ids))
        return not self._full(connection, ids, table)

    def for_host(self, user: str) -> Callable[[Connection, str], None]:
        """The `also` with which to open a person's table."""

        def require_room(connection: Connection, table: str) -> None:
            if not self.lock_room(connection, [user], table):
                raise self._too_many()

        return require_room

    @contextlib.asynccontextmanager
    async def joining(self, user: str, table: str) -> AsyncIterator[None]:
        """Hold room for a table while the user joins it."""
        if self._lifted:
            yield
            return
        key = f"{user} {unguessable()} {table}"

        def hold(connection: Connection) -> None:
            self.for_host(user)(connection, table)
            self._timers.set(connection, _HOLD, key, self._clock.now() + HOLD_MS)

        # One at a time, so that a join is not refused for the hold of another that then fails.
        async with self._joins.setdefault(user, asyncio.Lock()):
            await self._store.write(hold)
            try:
                yield
            except Refusal as refusal:
                if refusal.code != "unavailable":
                    await self._release(key)
                raise
            await self._release(key)

    async def _release(self, key: str) -> None:
        held = delete(scheduled).where(scheduled.c.handler == _HOLD, scheduled.c.key == key)
        with contextlib.suppress(Refusal):
            await self._store.execute(held)

    def _full(self, connection: Connection, ids: Sequence[str], table: str | None) -> set[str]:
        own: dict[str, set[str]] = {user: set() for user in ids}
        # Holds before seats: a hold goes only after its seat is stored, so one of them is seen.
        for key in connection.scalars(_HOLDS).all():
            user, _, held = key.split(" ", 2)
            if user in own:
                own[user].add(held)
        for some in chunks(ids):
            for user, seated_at in connection.execute(_SEATS, {"users": some}).all():
                own[user].add(seated_at)
        return {user for user, has in own.items() if len(has) >= self._limit and table not in has}

    def _too_many(self) -> Refusal:
        limit = f"the limit is {self._limit} unfinished tables; end one first"
        return Refusal("rate_limited", limit)


async def _do_nothing(key: str) -> None:
    return None
