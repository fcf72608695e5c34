"""Users and their names."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from wyrmhall.background import now_ms
from wyrmhall.store.part import IDS_A_QUERY, Part, chunks
from wyrmhall.store.schema import codes, mutes, ratings, seats, tokens, users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

_INSERT_USER = insert(users)
INSERT_TOKEN = insert(tokens)
_NAME_OWNER = select(users.c.id).where(users.c.owned_name == bindparam("key"))


@dataclass(frozen=True, slots=True)
class Account:
    user: User
    password_hash: str | None
    owner: str | None
    banned: bool
    created_at: int
    seen_at: int

    @classmethod
    def of(cls, row: Row[Any]) -> "Account":
        return cls(
            public_user(row), row.password_hash, row.owner, row.banned, row.created_at, row.seen_at
        )


def public_user(row: Row[Any]) -> User:
    user = User(id=row.id, name=row.name)
    if row.owned_name is not None:
        user["registered"] = True
    if row.owner is not None:
        user["bot_account"] = True
    return user


class Users(Part):
    """A `key` is the form of a name in which two names that look alike are equal."""

    async def add_guest(self, user: User, key: str, token_hash: str) -> None:
        def job(connection: Connection) -> None:
            _require_free(connection, user["name"], key)
            connection.execute(_INSERT_USER, _new_row(user, key))
            connection.execute(INSERT_TOKEN, {"hash": token_hash, "user_id": user["id"]})

        await self._write(job)

    async def add_bot(self, user: User, key: str, owner: str) -> list[User]:
        def job(connection: Connection) -> list[User]:
            connection.execute(_INSERT_USER, _new_row(user, key) | {"owner": owner})
            return _own_name(connection, user["id"], user["name"], key)

        return await self._write(job)

    async def rename(self, user: str, name: str, key: str) -> None:
        def job(connection: Connection) -> None:
            _require_free(connection, name, key)
            guest = (users.c.id == user) & users.c.owned_name.is_(None)
            connection.execute(update(users).where(guest).values(name=name, name_key=key))

        await self._write(job)

    async def register(self, user: str, name: str, key: str, password_hash: str) -> list[User]:
        """Returns the guests who had that name, under the new ones that they get."""

        def job(connection: Connection) -> list[User]:
            guest = (users.c.id == user) & users.c.owned_name.is_(None)
            change = update(users).where(guest).values(password_hash=password_hash)
            if not connection.execute(change).rowcount:
                raise Refusal("forbidden", "you are registered already")
            return _own_name(connection, user, name, key)

        return await self._write(job)

    async def by_id(self, user: str) -> Account | None:
        return next(iter(await self._find(users.c.id == user)), None)

    async def by_name(self, key: str) -> Account | None:
        return next(iter(await self._find(users.c.owned_name == key)), None)

    async def bots_of(self, owner: str, *, with_token: bool = False) -> list[Account]:
        owned = users.c.owner == owner
        holds_token = select(tokens).where(tokens.c.user_id == users.c.id).exists()
        return await self._find(owned & holds_token if with_token else owned)

    async def _find(self, condition: ColumnElement[bool]) -> list[Account]:
        query = select(users).where(condition).order_by(users.c.created_at)
        return await self._read(lambda each: [Account.of(row) for row in each.execute(query)])

    async def set_banned(self, ids: list[str], banned: bool) -> None:
        change = update(users).where(users.c.id.in_(ids)).values(banned=banned)
        await self._write(lambda connection: connection.execute(change).close())

    async def delete(self, ids: list[str]) -> list[str]:
        """Returns the hashes of the tokens that went with them."""
        return await self._write(lambda connection: _delete(connection, ids))

    async def touch(self, ids: list[str], older_than: int) -> None:
        """Note that these users are around, which keeps guests from expiring."""

        def job(connection: Connection) -> None:
            for chunk in chunks(sorted(ids)):
                stale = users.c.id.in_(chunk) & (users.c.seen_at < older_than)
                connection.execute(update(users).where(stale).values(seen_at=now_ms()))

        await self._write(job)

    async def expire_guests(self, unseen_since: int) -> int:
        """Delete a batch of old guests, sparing any with an unfinished table."""
        playing = select(seats).where(seats.c.user_id == users.c.id, seats.c.active).exists()
        old = select(users.c.id).limit(IDS_A_QUERY)
        old = old.where(users.c.seen_at < unseen_since, users.c.owned_name.is_(None), ~playing)
        ids = await self._read(lambda connection: list(connection.scalars(old)))
        if ids:
            await self.delete(ids)
        return len(ids)

    async def mute(self, user: str, other: str, muted: bool, limit: int) -> None:
        own = mutes.c.user_id == user

        def job(connection: Connection) -> None:
            connection.execute(delete(mutes).where(own, mutes.c.muted == other))
            if not muted:
                return
            if connection.execute(select(func.count()).where(own)).scalar_one() >= limit:
                raise Refusal("rate_limited", f"you can mute at most {limit} users")
            row = self._insert(mutes).values(user_id=user, muted=other)
            connection.execute(row.on_conflict_do_nothing())

        await self._write(job)


def _new_row(user: User, key: str) -> dict[str, Any]:
    now = now_ms()
    row = {"id": user["id"], "name": user["name"], "name_key": key, "banned": False}
    return row | {"created_at": now, "seen_at": now}


def _taken(name: str) -> Refusal:
    return Refusal("forbidden", f"the name {name!r} belongs to a registered user")


def _require_free(connection: Connection, name: str, key: str) -> None:
    if connection.scalar(_NAME_OWNER, {"key": key}):
        raise _taken(name)


def _own_name(connection: Connection, user: str, name: str, key: str) -> list[User]:
    change = update(users).where(users.c.id == user).values(name=name, name_key=key, owned_name=key)
    try:
        connection.execute(change)
    except IntegrityError:
        raise _taken(name) from None
    stand_in = "Guest " + func.substr(users.c.id, 1, 4)
    namesakes = update(users).where(users.c.name_key == key, users.c.id != user)
    renamed = connection.execute(namesakes.values(name=stand_in, name_key="").returning(users))
    return [public_user(row) for row in renamed]


def _delete(connection: Connection, ids: list[str]) -> list[str]:
    connection.execute(delete(users).where(users.c.id.in_(ids)))
    for table in (codes, mutes, ratings, seats):
        connection.execute(delete(table).where(table.c.user_id.in_(ids)))
    theirs = delete(tokens).where(tokens.c.user_id.in_(ids))
    return list(connection.scalars(theirs.returning(tokens.c.hash)))
