"""The table of users, and looking one up. Accounts and moderation change its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Row,
    Table,
    Text,
    bindparam,
    select,
    union_all,
)

from wyrmhall.ids import is_user_id
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import IDS_PER_QUERY, Store
from wyrmhall.text import plain
from wyrmhall.users.former_guests import former_guests, heir_of
from wyrmhall.users.former_names import former_owner
from wyrmhall.users.lookalikes import alike, skeletons
from wyrmhall.users.names import name_key, spelling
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
    # A second hash, of the password as a plain keyboard types it, if that differs.
    Column("plain_hash", Text),
    # The name's skeletons, with the name and the data that they were made from.
    Column("skeleton", Text),
    Column("lowered_skeleton", Text),
    Column("skeleton_version", Text),
    Column("skeleton_of", Text, nullable=False, server_default=""),
    # Kept up with the skeletons. It sorts by code point, so that a prefix is a range.
    Column("search_key", Text().with_variant(Text(collation="C"), "postgresql")),
    Index("ix_users_guests", "owned_name", "seen_at"),
)

LACKS_SKELETONS = users.c.skeleton_of != users.c.name
"""A node of 0.1.0 has made or renamed this user."""


def _partial_index(name: str, where: ColumnElement[bool], *columns: Column[str]) -> None:
    Index(f"ix_users_{name}", *columns, sqlite_where=where, postgresql_where=where)


# They leave out the guests who have chosen no name, who are most of the rows.
for _column in (users.c.skeleton, users.c.lowered_skeleton):
    _partial_index(_column.name, _column.is_not(None), _column, users.c.owned_name)
_partial_index("skeleton_version", users.c.skeleton_version.is_not(None), users.c.skeleton_version)
_partial_index("search_owners", users.c.owned_name.is_not(None), users.c.search_key)
_partial_index("search_key", users.c.search_key.is_not(None), users.c.search_key)
_partial_index("lacking_skeletons", LACKS_SKELETONS, users.c.id)

WITHOUT_SKELETONS = select(users).where(LACKS_SKELETONS).order_by(users.c.id).limit(IDS_PER_QUERY)
_OWNS_NAME = users.c.owned_name.is_not(None)
_KEYS = bindparam("keys", type_=Text, expanding=True)
_SKELETONS = bindparam("skeletons", type_=Text, expanding=True)
_POSSIBLE_OWNERS = union_all(
    select(users).where(users.c.owned_name.in_(_KEYS)),
    select(users).where(users.c.skeleton.in_(_SKELETONS), _OWNS_NAME),
    select(users).where(users.c.lowered_skeleton.in_(_SKELETONS), _OWNS_NAME),
    select(WITHOUT_SKELETONS.subquery()),
)
# Every table that the server opens runs it, and building it costs more than that.
_IDS = bindparam("ids", type_=Text, expanding=True)
_CURRENT_USERS = union_all(
    select(users.c.id.label("asked"), users).where(users.c.id.in_(_IDS)),
    select(former_guests.c.guest, users).where(
        former_guests.c.guest.in_(_IDS), former_guests.c.user_id == users.c.id
    ),
)


@dataclass(frozen=True, slots=True)
class Account:
    """A user, with what only the server may see of them."""

    user: User
    password_hash: str | None
    banned: bool
    created_at: int
    seen_at: int
    plain_hash: str | None = None

    @classmethod
    def of(cls, row: Row[Any]) -> "Account":
        times = row.created_at, row.seen_at
        return cls(public_user(row), row.password_hash, row.banned, *times, row.plain_hash)


def public_user(row: Row[Any]) -> User:
    user = User(id=row.id, name=row.name)
    if row.owned_name is not None:
        user["registered"] = True
    if row.owner is not None:
        user["bot_account"] = True
    return user


def current_users(connection: Connection, ids: Sequence[str]) -> dict[str, User]:
    """Who each id is now. For a former guest that is their heir, and a deleted user is left out."""
    rows = connection.execute(_CURRENT_USERS, {"ids": list(ids)})
    return {row.asked: public_user(row) for row in rows}


def same_name(row: Row[Any], name: str) -> bool:
    """Whether nobody else may have this name while the user of this row owns theirs."""
    return row.name_key == name_key(name) or alike(row.name, name)


def owners_of(connection: Connection, names: Sequence[str]) -> dict[str, list[Account]]:
    """Who owns each name, or one that looks like it. Only names from 0.1.0 can have several."""
    if not names:
        return {}
    wanted = {
        "keys": [name_key(name) for name in names],
        "skeletons": [each for name in names for each in skeletons(name)],
    }
    rows = {row.id: row for row in connection.execute(_POSSIBLE_OWNERS, wanted)}.values()
    owners = [row for row in rows if row.owned_name is not None]
    return {name: [Account.of(row) for row in owners if same_name(row, name)] for name in names}


def named(accounts: Sequence[Account], name: str) -> Account | None:
    """The one whom a typed name means. A look-alike means nobody, since it may be a guest's."""
    found = (_only(accounts, name, key) for key in (str, name_key, spelling))
    return next(filter(None, found), None)


def _only(accounts: Sequence[Account], name: str, key: Callable[[str], str]) -> Account | None:
    found = [account for account in accounts if key(account.user["name"]) == key(name)]
    return found[0] if len(found) == 1 else None


class UserDirectory:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, id_or_name: str) -> Account:
        """Text in the form of an id is only ever an id, so no name can stand in for one."""
        typed = plain(id_or_name)
        account = await self.by_id(typed)
        if account is None and not is_user_id(typed):
            account = await self.by_name(id_or_name)
        if account is None:
            raise Refusal("not_found", f"there is no user {id_or_name.strip()!r}")
        return account

    async def find_person(self, id_or_name: str) -> Account:
        """As `find`, for someone who was seen in a match. A former guest leads to their heir."""
        heir = await self._store.read(lambda connection: heir_of(connection, plain(id_or_name)))
        return await self.find(heir or id_or_name)

    async def find_beyond_doubt(self, id_or_name: str) -> Account:
        """As `find`, for what an operator has typed. 0.1.0 let one user's id be another's name."""
        account = await self.find(id_or_name)
        user = account.user["id"]
        if user == plain(id_or_name):
            namesakes = select(users.c.id).where(users.c.name_key == user, users.c.id != user)
            if other := await self._store.fetch_value(namesakes.limit(1)):
                raise Refusal(
                    "bad_request",
                    f"{user} is the id of {account.user['name']!r}, and also the name of the "
                    f"user with the id {other}; give that id, or rename that user first",
                )
        return account

    async def by_id(self, user: str) -> Account | None:
        return next(iter(await self._where(users.c.id == user)), None)

    async def by_name(self, name: str) -> Account | None:
        """Only registered users and bot accounts own their names."""
        return named(await self._owners(name), name)

    async def by_sign_in_name(self, name: str) -> Account | None:
        """A name that a moderator has removed still signs in, as the new one may be unknown."""
        owners = await self._owners(name)
        if exact := _only(owners, name, name_key):
            return exact
        former = await self._store.read(lambda connection: former_owner(connection, name))
        return (await self.by_id(former) if former else None) or named(owners, name)

    async def bots_of(self, owner: str) -> list[Account]:
        return await self._where(users.c.owner == owner)

    async def _owners(self, name: str) -> list[Account]:
        return await self._store.read(lambda connection: owners_of(connection, [name])[name])

    async def _where(self, condition: ColumnElement[bool]) -> list[Account]:
        query = select(users).where(condition).order_by(users.c.created_at)
        return [Account.of(row) for row in await self._store.fetch_rows(query)]
