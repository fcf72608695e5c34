"""The table of users, and looking one up. Accounts and moderation change its rows."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, ColumnElement, Index, Row, Table, Text, select

from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.users.names import name_key
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, index=True),
    # Equal to `name_key` for registered users and bot accounts, and null for guests.
    Column("owned_name", Text, unique=True),
    Column("password_hash", Text),
    Column("owner", Text, index=True),
    Column("banned", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False, index=True),
    Index("ix_users_guests", "owned_name", "seen_at"),
)


@dataclass(frozen=True, slots=True)
class Account:
    """A user, with what only the server may see of them."""

    user: User
    password_hash: str | None
    banned: bool
    created_at: int
    seen_at: int

    @classmethod
    def of(cls, row: Row[Any]) -> "Account":
        return cls(public_user(row), row.password_hash, row.banned, row.created_at, row.seen_at)


def public_user(row: Row[Any]) -> User:
    user = User(id=row.id, name=row.name)
    if row.owned_name is not None:
        user["registered"] = True
    if row.owner is not None:
        user["bot_account"] = True
    return user


class UserDirectory:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, id_or_name: str) -> Account:
        account = await self.by_id(id_or_name) or await self.by_name(id_or_name)
        if account is None:
            raise Refusal("not_found", f"there is no user {id_or_name!r}")
        return account

    async def by_id(self, user: str) -> Account | None:
        return next(iter(await self._where(users.c.id == user)), None)

    async def by_name(self, name: str) -> Account | None:
        """Only registered users and bot accounts own their names."""
        return next(iter(await self._where(users.c.owned_name == name_key(name))), None)

    async def bots_of(self, owner: str) -> list[Account]:
        return await self._where(users.c.owner == owner)

    async def _where(self, condition: ColumnElement[bool]) -> list[Account]:
        query = select(users).where(condition).order_by(users.c.created_at)
        return [Account.of(row) for row in await self._store.fetch_rows(query)]
