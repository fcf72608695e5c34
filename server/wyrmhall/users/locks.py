"""Locks that make a check and the write after it one step. They last until the commit.

Take names, or the turn to delete, before users. SQLite needs none, because it has one writer.
"""

from collections.abc import Iterable
from zlib import crc32

from sqlalchemy import ColumnElement, Connection, select, text

from wyrmhall.users.directory import users

_LOCK_NAMES = text("SELECT pg_advisory_xact_lock(key) FROM unnest(CAST(:keys AS bigint[])) AS key")


def lock_users(connection: Connection, *conditions: ColumnElement[bool]) -> list[str]:
    """Returns their ids. They are locked in order, so that two callers cannot deadlock."""
    query = select(users.c.id).where(*conditions).order_by(users.c.id).with_for_update()
    return list(connection.scalars(query))


def lock_with_bots(connection: Connection, user: str) -> list[str]:
    """Lock a user and their bot accounts, and return the ids."""
    family = (users.c.id == user) | (users.c.owner == user)
    lock_users(connection, family)
    # Again, because the first query does not see a bot account that was made while it waited.
    return lock_users(connection, family)


def lock_names(connection: Connection, keys: Iterable[str]) -> None:
    """A name that nobody owns yet has no row to lock."""
    numbers = sorted({crc32(key.encode()) for key in keys})
    if numbers and connection.dialect.name == "postgresql":
        connection.execute(_LOCK_NAMES, {"keys": numbers})


def lock_deleting(connection: Connection) -> None:
    """Deletions take turns, since two would reach the rows that they share in opposite orders."""
    # No name has this key, because a name has no line break.
    lock_names(connection, ["\ndeleting"])
