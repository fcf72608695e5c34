"""The names that moderators have removed. Only hashes are kept, as the names may be offensive.

A name that was owned still signs its user in, so nobody else may have it. A guest's is barred only
to that guest.
"""

from collections.abc import Sequence

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Index,
    Table,
    Text,
    column,
    delete,
    func,
    insert,
    select,
    table,
)

from wyrmhall.ids import hashed
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.names import name_key, spelling

MAX_FORMER_NAMES = 10
"""For one user. The first ones are kept, since those are the ones that the user chose."""

former_names = Table(
    "former_names",
    metadata,
    user_column(primary_key=True, exported=False, carried=MAX_FORMER_NAMES),
    Column("spelling", Text, primary_key=True),
    # Null if the name was a guest's.
    Column("owned_name", Text),
    Index("ix_former_names_owned", "spelling", "owned_name"),
)

# A node of 0.1.0 leaves these rows behind when it deletes their user.
_users = table("users", column("id"))
_OWNED = select(former_names).where(
    former_names.c.owned_name.is_not(None),
    select(_users).where(_users.c.id == former_names.c.user_id).exists(),
)


def remember(connection: Connection, user: str, name: str, *, owned: bool) -> None:
    """The caller must have locked the user."""
    forget(connection, user, name)
    kept = connection.execute(select(func.count()).where(former_names.c.user_id == user))
    if kept.scalar_one() < MAX_FORMER_NAMES:
        key = hashed(name_key(name)) if owned else None
        row = insert(former_names).values(user_id=user, spelling=_hash(name), owned_name=key)
        connection.execute(row)


def forget(connection: Connection, user: str, name: str) -> None:
    connection.execute(delete(former_names).where(_theirs(user, name)))


def was_removed(connection: Connection, user: str, name: str) -> bool:
    return connection.scalar(select(former_names.c.user_id).where(_theirs(user, name))) is not None


def lost_a_name(connection: Connection, user: str) -> bool:
    theirs = select(former_names.c.user_id).where(former_names.c.user_id == user)
    return connection.scalar(theirs.limit(1)) is not None


def former_owner(connection: Connection, name: str) -> str | None:
    """0.1.0 may have given one spelling to two users, so the closer name comes first."""
    closer = (former_names.c.owned_name == hashed(name_key(name))).desc()
    return connection.scalar(_OWNED.where(former_names.c.spelling == _hash(name)).order_by(closer))


def once_owned(connection: Connection, names: Sequence[str]) -> set[str]:
    """Those of the names that are kept for a former owner."""
    if not names:
        return set()
    rows = connection.execute(_OWNED.where(former_names.c.spelling.in_([*map(_hash, names)])))
    found = {row.spelling for row in rows}
    return {name for name in names if _hash(name) in found}


def _theirs(user: str, name: str) -> ColumnElement[bool]:
    return (former_names.c.user_id == user) & (former_names.c.spelling == _hash(name))


def _hash(name: str) -> str:
    return hashed(spelling(name))
