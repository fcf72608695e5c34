"""Makes, changes and deletes users' rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, true, update
from sqlalchemy.exc import IntegrityError

from wyrmhall.clock import Clock
from wyrmhall.features.accounts.tokens import INSERT_TOKEN, codes, tokens
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.store.schema import delete_rows_of
from wyrmhall.store.store import IDS_PER_QUERY, Store
from wyrmhall.tables.schema import seats
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.locks import lock_names, lock_users, lock_with_bots
from wyrmhall.users.names import name_key
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

MAX_BOTS = 16

_INSERT_USER = insert(users)
_OWNED_NAMES = select(users.c.owned_name).where(
    users.c.owned_name.in_(bindparam("keys", expanding=True))
)
_IS_GUEST = users.c.owned_name.is_(None)
_HAS_NO_TABLE = (
    ~select(seats).where(seats.c.user_id == users.c.id, seats.c.active == true()).exists()
)


class _NewGuest(NamedTuple):
    user: User
    key: str
    token_hash: str


class UserRows:
    """A registered name is taken from any guests who use it. Those guests are returned, renamed."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._add_guest = Batcher(self._add_guests)

    async def add_guest(self, user: User, key: str, token_hash: str) -> None:
        """`key` is that of the name which the guest chose, and empty if they chose none."""
        if not await self._add_guest(_NewGuest(user, key, token_hash)):
            raise _taken(user["name"])

    async def _add_guests(self, guests: list[_NewGuest]) -> list[bool]:
        def job(connection: Connection) -> list[bool]:
            owned = _lock_and_find_owned(connection, [each.key for each in guests if each.key])
            if new := [each for each in guests if each.key not in owned]:
                connection.execute(_INSERT_USER, [self._new_row(g.user, g.key) for g in new])
                connection.execute(
                    INSERT_TOKEN, [{"hash": g.token_hash, "user_id": g.user["id"]} for g in new]
                )
            return [each.key not in owned for each in guests]

        return await self._store.write(job)

    async def add_bot(self, user: User, owner: str) -> list[User]:
        key = name_key(user["name"])
        row = self._new_row(user, key) | {"owner": owner}

        def job(connection: Connection) -> list[User]:
            _lock_for_naming(connection, owner, key)
            if connection.scalar(select(users.c.banned).where(users.c.id == owner)) is not False:
                raise Refusal("forbidden", "your account has been deleted or banned")
            bots = connection.execute(select(func.count()).where(users.c.owner == owner))
            if bots.scalar_one() >= MAX_BOTS:
                raise Refusal("rate_limited", f"the limit is {MAX_BOTS} bot accounts")
            connection.execute(_INSERT_USER, row)
            return _own_name(connection, user)

        return await self._store.write(job)

    def _new_row(self, user: User, key: str) -> dict[str, Any]:
        now = self._clock.now()
        row = {"id": user["id"], "name": user["name"], "name_key": key, "banned": False}
        return row | {"created_at": now, "seen_at": now}

    async def rename(self, guest: User) -> None:
        key = name_key(guest["name"])
        change = update(users).where(users.c.id == guest["id"], _IS_GUEST)

        def job(connection: Connection) -> None:
            if _lock_and_find_owned(connection, [key]):
                raise _taken(guest["name"])
            if not connection.execute(change.values(name=guest["name"], name_key=key)).rowcount:
                raise Refusal("forbidden", "a registered name cannot be changed")

        await self._store.write(job)

    async def register(self, user: User, password_hash: str) -> list[User]:
        change = update(users).where(users.c.id == user["id"], _IS_GUEST)

        def job(connection: Connection) -> list[User]:
            _lock_for_naming(connection, user["id"], name_key(user["name"]))
            if not connection.execute(change.values(password_hash=password_hash)).rowcount:
                raise Refusal("forbidden", "you are registered already")
            return _own_name(connection, user)

        return await self._store.write(job)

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

    async def expire(self, ids: Sequence[str], cutoff: int) -> list[str]:
        """Delete those who have not since come back, registered or sat down, as `delete` does."""
        unseen = (users.c.id.in_(ids), users.c.seen_at < cutoff, _IS_GUEST, _HAS_NO_TABLE)

        def job(connection: Connection) -> list[str]:
            # A statement of its own, so that the next sees what was stored while this one waited.
            lock_users(connection, users.c.id.in_(ids))
            return _delete(connection, list(connection.scalars(select(users.c.id).where(*unseen))))

        return await self._store.write(job)

    async def delete(self, user: str) -> list[str]:
        """Delete a user, their bot accounts and all their rows. Returns their tokens' hashes."""
        return await self._store.write(
            lambda connection: _delete(connection, lock_with_bots(connection, user))
        )


def _delete(connection: Connection, ids: list[str]) -> list[str]:
    connection.execute(delete(users).where(users.c.id.in_(ids)))
    # Codes before tokens, as everywhere, or PostgreSQL could deadlock.
    connection.execute(delete(codes).where(codes.c.user_id.in_(ids)))
    theirs = delete(tokens).where(tokens.c.user_id.in_(ids))
    hashes = list(connection.scalars(theirs.returning(tokens.c.hash)))
    delete_rows_of(connection, ids)
    return hashes


def _taken(name: str) -> Refusal:
    return Refusal("forbidden", f"the name {name!r} belongs to a registered user")


def _lock_and_find_owned(connection: Connection, keys: list[str]) -> set[str]:
    lock_names(connection, keys)
    return set(connection.scalars(_OWNED_NAMES, {"keys": keys})) if keys else set()


def _lock_for_naming(connection: Connection, user: str, key: str) -> None:
    """Lock a name, the user who asks for it, and all who use it now."""
    lock_names(connection, [key])
    lock_users(connection, (users.c.id == user) | (users.c.name_key == key))


def _own_name(connection: Connection, user: User) -> list[User]:
    name, key = user["name"], name_key(user["name"])
    change = update(users).where(users.c.id == user["id"])
    try:
        connection.execute(change.values(name=name, name_key=key, owned_name=key))
    except IntegrityError:
        raise _taken(name) from None
    default_name = "Guest " + func.substr(users.c.id, 1, 4)
    namesakes = update(users).where(users.c.name_key == key, users.c.id != user["id"])
    renamed = connection.execute(namesakes.values(name=default_name, name_key="").returning(users))
    return [public_user(row) for row in renamed]
