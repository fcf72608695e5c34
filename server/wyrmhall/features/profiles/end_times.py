"""Fills in the end times that release 0.1.0 did not store, from the journal.

This happens when a history is first read. An upgrade therefore reads no journal, and the matches
that older nodes close while it lasts need nothing more.
"""

from functools import partial

import msgspec
from sqlalchemy import Connection, bindparam, false, select, update

from wyrmhall.store.store import Store
from wyrmhall.tables.schema import last_entry, seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users

MATCHES_PER_COMMIT = 200


class _Timed(msgspec.Struct):
    at: int = 0


async def fill_end_times(store: Store, user: str) -> None:
    own_table = tables.c.number == seats.c.table_number
    # Not a join, which the planner could begin with all closed tables.
    is_closed = select(tables.c.wake_at.is_(None)).where(own_table).scalar_subquery()
    missing = (
        select(seats.c.table_number, last_entry(seats.c.table_number))
        .where(seats.c.user_id == user, seats.c.active == false(), seats.c.ended_at.is_(None))
        .where(is_closed)
        .limit(MATCHES_PER_COMMIT)
    )
    while rows := await store.fetch_rows(missing):
        times = [{"number": row.table_number, "at": _time_of(row.entry)} for row in rows]
        await store.write(partial(_store_times, user=user, times=times))


def _time_of(entry: bytes | None) -> int:
    """A damaged journal gives 0, which puts its match last instead of hiding the whole history."""
    try:
        return msgspec.json.decode(entry or b"", type=_Timed).at
    except msgspec.DecodeError:
        return 0


def _store_times(connection: Connection, user: str, times: list[dict[str, int]]) -> None:
    # Whatever else changes several of a user's seats takes this lock, so none can deadlock.
    lock_users(connection, users.c.id == user)
    own = update(seats).where(seats.c.table_number == bindparam("number"), seats.c.user_id == user)
    connection.execute(own.values(ended_at=bindparam("at")), times)
