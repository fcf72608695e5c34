"""Fills a store with sleeping games, as copies of one that a real node has put to sleep."""

import random
import re

from sqlalchemy import create_engine, make_url, select, text

from wyrmhall.clock import HOUR_MS
from wyrmhall.features.turns.notices import WARNING_TIMER, notices
from wyrmhall.ids import unguessable
from wyrmhall.store.scheduler import scheduled
from wyrmhall.tables.schema import journal, seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.inbox import items
from wyrmhall_protocol.fields import DAY_MS

CLOCK = {"turn_ms": 7 * DAY_MS, "bank_ms": 0}
OLDEST_MS = 6 * DAY_MS - HOUR_MS
"""A turn that began longer ago would have its warning within the hour."""
GAMES_PER_USER = 10

_BATCH = 2000
_TIME = re.compile(r"(?<=:)\d{13}(?=[,}])")
_LEAST_TIME = 10**12


def multiply(url, table, count):
    """Returns the ids of the copies. Their turns began at random times in the last six days."""
    address = make_url(url)
    postgresql = address.drivername == "postgresql"
    engine = create_engine(address.set(drivername="postgresql+psycopg") if postgresql else address)
    ids = [unguessable() for _ in range(count)]
    with engine.begin() as connection:
        original = _rows_of(connection, table)
        (first,) = [row["number"] for row in original[tables]]
        pairs = [_copy_players(connection, original[seats]) for _ in ids[::GAMES_PER_USER]]
        for start in range(0, count, _BATCH):
            copies = {kind: [] for kind in original}
            for index in range(start, min(count, start + _BATCH)):
                names = {table: ids[index], **pairs[index % len(pairs)]}
                ago, number = random.randrange(OLDEST_MS), first + 1 + index
                for kind, rows in original.items():
                    copies[kind] += [_copy(row, names, ago, number) for row in rows]
            for kind, rows in copies.items():
                connection.execute(kind.insert(), rows)
        if postgresql:
            connection.execute(text(f"SELECT setval('tables_number_seq', {first + count})"))
    if postgresql:
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            # Or PostgreSQL would do these during the measure.
            for chore in ("VACUUM ANALYZE", "CHECKPOINT"):
                connection.execute(text(chore))
    engine.dispose()
    return ids


def _rows_of(connection, table):
    number = connection.scalar(select(tables.c.number).where(tables.c.id == table))
    own = {
        tables: tables.c.number == number,
        journal: journal.c.table_number == number,
        seats: seats.c.table_number == number,
        notices: notices.c.table_id == table,
        items: items.c.table_id == table,
        scheduled: (scheduled.c.handler == WARNING_TIMER) & (scheduled.c.key == table),
    }
    found = {
        kind: connection.execute(select(kind).where(which)).mappings().all()
        for kind, which in own.items()
    }
    assert all(found.values()), "the game has not gone to sleep with its item and its timer"
    return found


def _copy_players(connection, seated):
    names = {row["user_id"]: unguessable()[: len(row["user_id"])] for row in seated}
    rows = connection.execute(select(users).where(users.c.id.in_(names))).mappings().all()
    connection.execute(users.insert(), [{**row, "id": names[row["id"]]} for row in rows])
    return names


def _copy(row, names, ago, number):
    def changed(value):
        if isinstance(value, bytes):
            return changed(value.decode()).encode()
        if isinstance(value, str):
            for old, new in names.items():
                value = value.replace(old, new)
            return _TIME.sub(lambda found: str(int(found[0]) - ago), value)
        return value - ago if isinstance(value, int) and value > _LEAST_TIME else value

    return {key: number if key.endswith("number") else changed(row[key]) for key in row}
