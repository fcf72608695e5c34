"""Takes a name out of every table that holds it, in small steps that survive a crash.

It serves a deleted account and a name that a moderator has removed alike: each table is given the
name that the user has now. A guest who has signed in counts as their heir.
"""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection, select

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.features.privacy import rewriting
from wyrmhall.features.privacy.mentions import Mentions, due_tables, forget, set_due
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.tables.orders import Call, RefreshNames
from wyrmhall.tables.router import Router
from wyrmhall.tables.schema import seats
from wyrmhall.users.directory import users
from wyrmhall.users.events import UserRenamed
from wyrmhall.users.former_guests import guests_of, heir_of
from wyrmhall_protocol.topics.privacy import DELETED_NAME

LISTINGS_AT_ONCE = 100
"""How many of a user's newest listings change in the transaction that begins the erasure."""
TABLES_PER_STEP = 50
REVISIT_MS = MINUTE_MS
NEXT_STEP, SECOND_LOOK = "privacy.erase", "privacy.erase_again"
"""The timers of an erasure that is under way. Their key is the user's id."""

RenameAtTable = Callable[[Connection, str, str, str], None]
"""Given a table's id, a user's id and their new name, it changes a feature's own copies."""


class JournalRewritten(Message):
    table: str


class Erasure:
    def __init__(
        self,
        clock: Clock,
        store: Store,
        timers: Timers,
        cluster: Cluster,
        router: Router,
        copies: Sequence[RenameAtTable],
    ) -> None:
        self._clock = clock
        self._store = store
        self._timers = timers
        self._cluster = cluster
        self._router = router
        self._copies = copies
        self._mentions = Mentions(store)
        self.next_step = Timer(NEXT_STEP, self._step)
        self.second_look = Timer(SECOND_LOOK, self._step)
        """It finds a table that was being made, with the old name, as the erasure began."""

    def begin_for_deleted(self, connection: Connection, ids: Sequence[str]) -> None:
        """Call it in the transaction that deletes the users, while their seats are still there."""
        self._begin(connection, dict.fromkeys(_with_guests(connection, ids), DELETED_NAME))

    async def begin_for_renamed(self, event: UserRenamed) -> Effect:
        def effect(connection: Connection) -> None:
            name = _lock_name(connection, event.user) or DELETED_NAME
            self._begin(connection, dict.fromkeys(_with_guests(connection, [event.user]), name))

        return effect

    def _begin(self, connection: Connection, names: dict[str, str]) -> None:
        now, newest = self._clock.now(), set[int]()
        for user in names:
            # In the order in which the second look locks them, or PostgreSQL could deadlock.
            self._timers.set(connection, self.second_look.name, user, now + REVISIT_MS)
            self._timers.set(connection, self.next_step.name, user, now)
            seated = select(seats.c.table_number).where(seats.c.user_id == user)
            seated = seated.order_by(seats.c.active.desc(), seats.c.table_number.desc())
            newest.update(connection.scalars(seated.limit(LISTINGS_AT_ONCE)))
        # Tables before mentions, as everywhere, or PostgreSQL could deadlock.
        for table in rewriting.lock_tables(connection, newest):
            rewriting.rename_in_listing(connection, table, names)
        for user in names:
            self._mentions.make_due(connection, user)

    async def _step(self, user: str) -> Effect:
        unscanned, now = await self._mentions.scan(), self._clock.now()
        due = await self._store.read(lambda each: due_tables(each, user, now, TABLES_PER_STEP))
        for number in due:
            match await self._store.write(partial(self._visit, user, number)):
                case JournalRewritten() as news:
                    self._cluster.broadcast(news)
                case RefreshNames() as order:
                    # If it is lost, the next visit sends it again.
                    self._router.submit(Call(None, order, lambda _: None))
        next_at = now if unscanned else await self._mentions.next_due_at(user)
        if next_at is None and due:
            # A rematch may have copied the name from one of those tables since the scan.
            next_at = now + REVISIT_MS
        if next_at is None:
            return None
        at = max(next_at, now)
        return lambda connection: self._timers.set(connection, self.next_step.name, user, at)

    def _visit(self, user: str, number: int, connection: Connection) -> Message | None:
        """Do what is possible at one table. Returns what to send after the commit."""
        own_name, now = _lock_name(connection, user), self._clock.now()
        name = own_name or DELETED_NAME
        (table,) = rewriting.lock_tables(connection, [number])
        rewriting.rename_in_listing(connection, table, {user: name})
        for rename_copies in self._copies:
            rename_copies(connection, table.id, user, name)

        rewrite = rewriting.Rewrite(connection, table, user, name)
        if own_name is not None and not rewrite.changed:
            set_due(connection, user, number, None)
            return None
        if table.wake_at is not None:
            # An open table's journal must stay, since its actor is making the digest from it.
            set_due(connection, user, number, now + rewriting.SETTLE_MS)
            return RefreshNames(table.id)
        if (settled_at := rewrite.settled_at()) > now:
            set_due(connection, user, number, settled_at)
            return None

        rewrite.store(connection)
        if own_name is None:
            rewriting.drop_rows_of(connection, table, user)
            forget(connection, user, number)
        else:
            set_due(connection, user, number, None)
        return JournalRewritten(table.id)

    def drop_from_memory(self, message: JournalRewritten) -> None:
        """An ended table leaves memory by itself, unless requests for it keep coming."""
        if (actor := self._router.local.actors.get(message.table)) is not None:
            actor.stop()


def _with_guests(connection: Connection, ids: Sequence[str]) -> list[str]:
    return [*ids, *guests_of(connection, ids)]


def _lock_name(connection: Connection, user: str) -> str | None:
    """The user's name, which cannot change until the commit, or `None` if they are deleted."""
    owner = heir_of(connection, user) or user
    query = select(users.c.name).where(users.c.id == owner).with_for_update()
    name: str | None = connection.scalar(query)
    return name
