"""Makes, changes and deletes users' rows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Table, delete, func, insert, select, true, update

from wyrmhall.clock import Clock
from wyrmhall.features.accounts import name_rows
from wyrmhall.features.accounts.tokens import INSERT_TOKEN, codes, tokens
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.ids import new_user_id
from wyrmhall.store.backend import Job
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Work
from wyrmhall.store.schema import delete_rows_of
from wyrmhall.store.store import IDS_PER_QUERY, Store
from wyrmhall.tables.schema import seats
from wyrmhall.users import former_names
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.events import UserRenamed
from wyrmhall.users.locks import lock_deleting, lock_names, lock_users, lock_with_bots
from wyrmhall.users.names import guest_name
from wyrmhall.users.site_users import site_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

MAX_BOTS = 16

OnDelete = Callable[[Connection, Sequence[str]], None]
"""Called with an account and its bot accounts, in the transaction that then deletes them."""

_INSERT_USER = insert(users)
_IS_GUEST = users.c.owned_name.is_(None)
_HAS_NO_TABLE = (
    ~select(seats).where(seats.c.user_id == users.c.id, seats.c.active == true()).exists()
)


class _NewGuest(NamedTuple):
    user: User
    chose_name: bool
    token_hash: str


class UserRows:
    """A registered name is taken from any guests who use it. Those guests are returned, renamed."""

    def __init__(self, store: Store, clock: Clock, events: Events) -> None:
        self._store = store
        self._clock = clock
        self._events = events
        self._add_guest = Batcher(self._add_guests)

    async def add_guest(self, user: User, chose_name: bool, token_hash: str) -> None:
        if not await self._add_guest(_NewGuest(user, chose_name, token_hash)):
            raise name_rows.taken(user["name"])

    async def _add_guests(self, guests: list[_NewGuest]) -> list[bool]:
        chosen = list({guest.user["name"] for guest in guests if guest.chose_name})

        def job(connection: Connection) -> list[bool]:
            name_rows.lock_alike(connection, chosen)
            taken = name_rows.taken_among(connection, chosen)
            if new := [guest for guest in guests if guest.user["name"] not in taken]:
                connection.execute(_INSERT_USER, [self._new_row(g.user, g.chose_name) for g in new])
                connection.execute(
                    INSERT_TOKEN, [{"hash": g.token_hash, "user_id": g.user["id"]} for g in new]
                )
            return [guest.user["name"] not in taken for guest in guests]

        return await self._store.write(job)

    async def add_bot(self, user: User, owner: str) -> list[User]:
        row = self._new_row(user, True) | {"owner": owner}

        def job(connection: Connection) -> list[User]:
            name_rows.lock_for_naming(connection, owner, user["name"])
            if connection.scalar(select(users.c.banned).where(users.c.id == owner)) is not False:
                raise Refusal("forbidden", "your account has been deleted or banned")
            bots = connection.execute(select(func.count()).where(users.c.owner == owner))
            if bots.scalar_one() >= MAX_BOTS:
                raise Refusal("rate_limited", f"the limit is {MAX_BOTS} bot accounts")
            connection.execute(_INSERT_USER, row)
            return name_rows.own_name(connection, user)

        return await self._change_names(job)

    async def put_site_user(self, sub: str, asked: str | None) -> list[User]:
        """Make the user of a `sub`, or rename them. Returns all whose names have changed."""

        def job(connection: Connection) -> list[User]:
            # No name has this key, because a name has no line break.
            lock_names(connection, [f"\nsub {sub}"])
            known = connection.execute(select(site_users).where(site_users.c.sub == sub)).first()
            user = known.user_id if known else new_user_id()
            names = name_rows.names_to_try(user, asked)
            name_rows.lock_for_naming(connection, user, *names)
            row = connection.execute(select(users).where(users.c.id == user)).first()
            if known and row:
                return _follow_site_name(connection, row, known.asked_name, asked)
            if known:
                # They have been deleted, and a node of 0.1.0 would leave this row behind.
                connection.execute(delete(site_users).where(site_users.c.sub == sub))
                return []
            connection.execute(_INSERT_USER, self._new_row(User(id=user, name=names[-1]), False))
            connection.execute(insert(site_users).values(user_id=user, sub=sub, asked_name=asked))
            _, *namesakes = name_rows.own_first_free(connection, user, names)
            return namesakes

        return await self._change_names(job)

    def _new_row(self, user: User, chose_name: bool) -> dict[str, Any]:
        now = self._clock.now()
        row = {"id": user["id"], "banned": False, "created_at": now, "seen_at": now}
        return row | name_rows.name_columns(user["name"], chosen=chose_name)

    async def rename(self, guest: User) -> None:
        def job(connection: Connection) -> list[User]:
            name_rows.lock_alike(connection, [guest["name"]])
            # Before the check, so that it sees a moderator's renaming that this one waited for.
            lock_users(connection, users.c.id == guest["id"])
            name_rows.name_guest(connection, guest)
            return []

        await self._change_names(job, UserRenamed(guest["id"]))

    async def register(
        self, user: User, password_hash: str, plain_hash: str | None = None
    ) -> list[User]:
        change = update(users).where(users.c.id == user["id"], _IS_GUEST)
        change = change.values(password_hash=password_hash, plain_hash=plain_hash)

        def job(connection: Connection) -> list[User]:
            name_rows.lock_for_naming(connection, user["id"], user["name"])
            if not connection.execute(change).rowcount:
                raise Refusal("forbidden", "you are registered already")
            return name_rows.own_name(connection, user)

        return await self._change_names(job, UserRenamed(user["id"]))

    async def force_rename(self, before: User, after: User, first: Job[None]) -> list[User]:
        """`first` runs in the same transaction, before the name changes."""
        user, owned = before["id"], "registered" in before

        def job(connection: Connection) -> list[User]:
            name_rows.lock_for_naming(connection, user, before["name"], after["name"])
            row = connection.execute(select(users).where(users.c.id == user)).first()
            if row is None or public_user(row) != before:
                raise Refusal("forbidden", "that user has just been changed or deleted; try again")
            first(connection)
            former_names.remember(connection, user, before["name"], owned=owned)
            former_names.forget(connection, user, after["name"])
            if owned:
                return name_rows.own_name(connection, after)
            if after["name"] == guest_name(user):
                name_rows.take_name_away(connection, user)
            else:
                name_rows.name_guest(connection, after)
            return []

        return await self._change_names(job, UserRenamed(user, forced=True))

    async def _change_names(self, job: Job[list[User]], *events: UserRenamed) -> list[User]:
        """Run a job, and publish these events with one for each guest who loses a name in it."""

        def job_with_events(connection: Connection) -> tuple[list[User], list[Work]]:
            namesakes = job(connection)
            renamed = [*events, *(UserRenamed(guest["id"]) for guest in namesakes)]
            return namesakes, [
                work for event in renamed for work in self._events.publish(connection, event)
            ]

        namesakes, pending = await self._store.write(job_with_events)
        await self._events.deliver(pending)
        return namesakes

    async def bots_with_tokens(self, owner: str) -> list[User]:
        has_token = select(tokens).where(tokens.c.user_id == users.c.id).exists()
        query = select(users).where(users.c.owner == owner, has_token).order_by(users.c.created_at)
        return [public_user(row) for row in await self._store.fetch_rows(query)]

    async def touch(self, ids: Sequence[str]) -> None:
        """Record a visit by these users."""
        visit = update(users).where(users.c.id.in_(ids)).values(seen_at=self._clock.now())

        def job(connection: Connection) -> None:
            lock_users(connection, users.c.id.in_(ids))
            connection.execute(visit)

        if ids:
            await self._store.write(job)

    async def guests_unseen_since(self, cutoff: int) -> list[str]:
        """A batch of them, leaving out any who have an unfinished table."""
        query = select(users.c.id).where(users.c.seen_at < cutoff, _IS_GUEST, _HAS_NO_TABLE)
        # In the order of the guests' index, so that no plan walks through registered users.
        query = query.order_by(users.c.owned_name, users.c.seen_at)
        return await self._store.fetch_column(query.limit(IDS_PER_QUERY))

    async def expire(
        self, ids: Sequence[str], cutoff: int, first: OnDelete | None = None
    ) -> list[str]:
        """Delete those who have not since come back, registered or sat down, as `delete` does."""
        unseen = (users.c.id.in_(ids), users.c.seen_at < cutoff, _IS_GUEST, _HAS_NO_TABLE)

        def job(connection: Connection) -> list[str]:
            lock_deleting(connection)
            # A statement of its own, so that the next sees what was stored while this one waited.
            lock_users(connection, users.c.id.in_(ids))
            gone = list(connection.scalars(select(users.c.id).where(*unseen)))
            if first is not None:
                first(connection, gone)
            return delete_users(connection, gone)

        return await self._store.write(job)

    async def delete(self, user: str, first: OnDelete | None = None) -> list[str]:
        """Delete a user, their bot accounts and all their rows. Returns their tokens' hashes."""

        def job(connection: Connection) -> list[str]:
            lock_deleting(connection)
            ids = lock_with_bots(connection, user)
            if first is not None:
                first(connection, ids)
            return delete_users(connection, ids)

        return await self._store.write(job)


def _follow_site_name(
    connection: Connection, row: Row[Any], before: str | None, asked: str | None
) -> list[User]:
    if asked in (None, before):
        return []
    noted = update(site_users).where(site_users.c.user_id == row.id).values(asked_name=asked)
    connection.execute(noted)
    # A moderator's renaming stands, or the user could undo it at the site.
    if row.banned or former_names.lost_a_name(connection, row.id):
        return []
    return name_rows.own_first_free(connection, row.id, name_rows.names_to_try(row.id, asked))


def delete_users(connection: Connection, ids: list[str], *, but: Table | None = None) -> list[str]:
    """The caller must have locked them, and the turn to delete. Returns their tokens' hashes."""
    connection.execute(delete(users).where(users.c.id.in_(ids)))
    # Codes before tokens, as everywhere, or PostgreSQL could deadlock.
    connection.execute(delete(codes).where(codes.c.user_id.in_(ids)))
    theirs = delete(tokens).where(tokens.c.user_id.in_(ids))
    hashes = list(connection.scalars(theirs.returning(tokens.c.hash)))
    delete_rows_of(connection, ids, but=but)
    return hashes
