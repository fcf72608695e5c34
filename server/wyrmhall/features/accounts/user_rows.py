"""Makes, changes and deletes users' rows."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from wyrmhall.clock import Clock
from wyrmhall.features.accounts.tokens import INSERT_TOKEN, codes, tokens
from wyrmhall.store.schema import delete_rows_of
from wyrmhall.store.store import IDS_PER_QUERY, Store, chunks
from wyrmhall.tables.schema import seats
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.names import name_key
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

_INSERT_USER = insert(users)
_NAME_OWNER = select(users.c.id).where(users.c.owned_name == bindparam("key"))
_IS_GUEST = users.c.owned_name.is_(None)


class UserRows:
    """A registered name is taken from any guests who use it. Those guests are returned, renamed."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def add_guest(self, user: User, key: str, token_hash: str) -> None:
        """`key` is that of the name which the guest chose, and empty if they chose none."""

        def job(connection: Connection) -> None:
            _require_free(connection, user["name"], key)
            connection.execute(_INSERT_USER, self._new_row(user, key))
            connection.execute(INSERT_TOKEN, {"hash": token_hash, "user_id": user["id"]})

        await self._store.write(job)

    async def add_bot(self, user: User, owner: str) -> list[User]:
        row = self._new_row(user, name_key(user["name"])) | {"owner": owner}

        def job(connection: Connection) -> list[User]:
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
            _require_free(connection, guest["name"], key)
            connection.execute(change.values(name=guest["name"], name_key=key))

        await self._store.write(job)

    async def register(self, user: User, password_hash: str) -> list[User]:
        change = update(users).where(users.c.id == user["id"], _IS_GUEST)

        def job(connection: Connection) -> list[User]:
            if not connection.execute(change.values(password_hash=password_hash)).rowcount:
                raise Refusal("forbidden", "you are registered already")
            return _own_name(connection, user)

        return await self._store.write(job)

    async def bots_with_tokens(self, owner: str) -> list[User]:
        has_token = select(tokens).where(tokens.c.user_id == users.c.id).exists()
        query = select(users).where(users.c.owner == owner, has_token).order_by(users.c.created_at)
        return [public_user(row) for row in await self._store.fetch_rows(query)]

    async def touch(self, ids: Iterable[str], older_than: int) -> None:
        """Record a visit by those of these users whose last one was before `older_than`."""
        stale = update(users).where(users.c.seen_at < older_than).values(seen_at=self._clock.now())

        def job(connection: Connection) -> None:
            for chunk in chunks(sorted(ids)):
                connection.execute(stale.where(users.c.id.in_(chunk)))

        await self._store.write(job)

    async def guests_unseen_since(self, cutoff: int) -> list[str]:
        """A batch of them, leaving out any who have an unfinished table."""
        playing = select(seats).where(seats.c.user_id == users.c.id, seats.c.active).exists()
        query = select(users.c.id).where(users.c.seen_at < cutoff, _IS_GUEST, ~playing)
        return await self._store.fetch_column(query.limit(IDS_PER_QUERY))

    async def delete(self, ids: list[str]) -> list[str]:
        """Delete users and all of their rows. Returns the hashes of their tokens."""

        def job(connection: Connection) -> list[str]:
            connection.execute(delete(users).where(users.c.id.in_(ids)))
            # Codes before tokens, as everywhere, or PostgreSQL could deadlock.
            connection.execute(delete(codes).where(codes.c.user_id.in_(ids)))
            theirs = delete(tokens).where(tokens.c.user_id.in_(ids))
            hashes = list(connection.scalars(theirs.returning(tokens.c.hash)))
            delete_rows_of(connection, ids)
            return hashes

        return await self._store.write(job)


def _taken(name: str) -> Refusal:
    return Refusal("forbidden", f"the name {name!r} belongs to a registered user")


def _require_free(connection: Connection, name: str, key: str) -> None:
    if connection.scalar(_NAME_OWNER, {"key": key}):
        raise _taken(name)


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
