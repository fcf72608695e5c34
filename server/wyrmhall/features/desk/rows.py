"""Each user's desk, and the key of its overlay."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Row,
    Table,
    Text,
    delete,
    false,
    insert,
    select,
    update,
)

from wyrmhall.ids import unguessable
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store, chunks
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.desk import Desk

KEY_LENGTH = 32
PARTS = ("hands", "names", "score", "standings")

desks = Table(
    "desks",
    metadata,
    user_column(primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("tournament", Text),
    Column("table_id", Text),
    Column("seq", BigInteger),
    *(Column(part, Boolean, nullable=False) for part in PARTS),
)

# The key is stored as it is, so that each of the user's devices can show it. It does not follow a
# guest who signs in, since whoever knew it would then see the hands that the account may see.
overlay_keys = Table(
    "overlay_keys",
    metadata,
    user_column(primary_key=True, exported=False, carried=False, credential=True),
    Column("key", Text, nullable=False, unique=True),
)

_WITH_KEYS = select(desks, overlay_keys.c.key).where(desks.c.user_id == overlay_keys.c.user_id)

Change = Callable[[Desk], Mapping[str, Any]]
"""Given a desk as it is, it returns the fields to set. `None` removes one."""


class OwnedDesk(NamedTuple):
    user: str
    desk: Desk


@dataclass(frozen=True, slots=True)
class DeskRows:
    store: Store

    async def of(self, user: str) -> Desk | None:
        return await self.store.read(lambda connection: _read(connection, user))

    async def by_keys(self, keys: Sequence[str]) -> dict[str, OwnedDesk]:
        """The desks that these keys open. A banned user's key opens none."""
        allowed = _WITH_KEYS.where(users.c.id == desks.c.user_id, users.c.banned == false())
        return {
            row.key: OwnedDesk(row.user_id, _desk(row))
            for some in chunks(keys)
            for row in await self.store.fetch_rows(allowed.where(overlay_keys.c.key.in_(some)))
        }

    async def change(self, user: str, change: Change) -> tuple[Desk, bool]:
        """Returns the desk, which is made if need be, and whether it is different now."""

        def job(connection: Connection) -> tuple[Desk, bool]:
            if not lock_users(connection, users.c.id == user):
                raise Refusal("forbidden", "the account has just been changed or deleted")
            before = _read(connection, user)
            desk = before or self._make(connection, user)
            values = {name: it for name, it in change(desk).items() if desk.get(name) != it}
            if before and not values:
                return desk, False
            if "key" in values:
                own_key = update(overlay_keys).where(overlay_keys.c.user_id == user)
                connection.execute(own_key.values(key=values.pop("key")))
            if "table" in values:
                values["table_id"] = values.pop("table")
            own = update(desks).where(desks.c.user_id == user)
            connection.execute(own.values(version=desks.c.version + 1, **values))
            return cast(Desk, _read(connection, user)), True

        return await self.store.write(job)

    def _make(self, connection: Connection, user: str) -> Desk:
        """A desk outlives its key, so only the key may be missing."""
        row = self.store.insert(desks).values(user_id=user, version=0, **dict.fromkeys(PARTS, True))
        connection.execute(row.on_conflict_do_nothing())
        connection.execute(insert(overlay_keys).values(user_id=user, key=new_key()))
        return cast(Desk, _read(connection, user))


def new_key() -> str:
    return unguessable(KEY_LENGTH)


def delete_key(connection: Connection, user: str) -> None:
    connection.execute(delete(overlay_keys).where(overlay_keys.c.user_id == user))


def _read(connection: Connection, user: str) -> Desk | None:
    row = connection.execute(_WITH_KEYS.where(desks.c.user_id == user)).first()
    return None if row is None else _desk(row)


def _desk(row: Row[Any]) -> Desk:
    fields = row._asdict()
    del fields["user_id"]
    fields["table"] = fields.pop("table_id")
    return cast(Desk, {name: value for name, value in fields.items() if value is not None})
