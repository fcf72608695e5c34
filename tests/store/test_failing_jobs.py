"""A job that fails is no outage, and takes nothing else in its commit with it."""

import asyncio
import sqlite3
import threading

import pytest
from sqlalchemy import insert, text

from tests.support.stores import opened
from wyrmhall import trouble
from wyrmhall.store.prepared import driver
from wyrmhall.tables.schema import journal
from wyrmhall_protocol.errors import Refusal

pytestmark = pytest.mark.expect_errors("a database job failed")

BAN = "INTO address_bans VALUES ('twice')"


def sql(statement, **parameters):
    return lambda connection: connection.execute(text(statement), parameters)


def raises_while_reading(connection):
    rows = connection.execute(text("INSERT INTO address_bans VALUES ('a'), ('b') RETURNING *"))
    raise KeyError(rows.fetchone())


def stores_too_much(connection):
    driver(connection).setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 10_000)
    connection.execute(text("INSERT INTO address_bans VALUES (:a)"), {"a": "x" * 20_000})


def times_out(connection):
    raise TimeoutError


ON_BOTH = {
    "broken constraint": sql(f"INSERT {BAN}"),
    "null": lambda connection: connection.execute(insert(journal).values(entry=b"sesame")),
    "bad syntax": sql("SELEC 1"),
    "no such table": sql("SELECT * FROM nowhere"),
    "missing parameter": sql("SELECT :a"),
    "bad parameter": sql("SELECT :a", a=object()),
    "huge number": lambda connection: connection.execute(insert(journal).values(seq=2**70)),
    "bad text": sql("SELECT :a", a="\ud800"),
    "no row": lambda connection: connection.execute(text("SELECT 1 WHERE 1 = 0")).one(),
    "exception while reading": raises_while_reading,
}
ON_SQLITE = {
    "too big": stores_too_much,
    "rolls everything back": sql(f"INSERT OR ROLLBACK {BAN}"),
    "StopIteration": lambda _: next(iter(())),
    "its own timeout": times_out,
}


async def fails_alone(rows, name, fault):
    """Commit the fault between two good jobs, and with a move."""
    number = (await rows.add_table(name)).number

    def job(connection):
        connection.execute(text(f"INSERT {BAN}"))
        fault(connection)

    async def move():
        return await rows.tables.append((number, 2, b"move", False, None))

    before, failure, conflicts, after = await asyncio.gather(
        rows.add_table(f"before {name}"),
        rows.store.write(job),
        move(),
        rows.add_table(f"after {name}"),
        return_exceptions=True,
    )
    assert isinstance(failure, Exception) and "unavailable; try" not in str(failure), name
    assert conflicts == set(), name
    assert (await rows.tables.load(name)).entries == [b"first", b"move"], name
    for made in (before, after):
        assert (await rows.tables.load(made.id)).number == made.number, name
    assert await rows.store.fetch_rows(text("SELECT * FROM address_bans")) == [], name


async def test_a_failing_job_fails_alone_and_whole(rows, kind, caplog, monkeypatch):
    monkeypatch.setattr(trouble.log, "filters", [])
    for name, fault in (ON_BOTH | (ON_SQLITE if kind == "sqlite" else {})).items():
        await fails_alone(rows, name, fault)
    assert await rows.store.healthy() and rows.store.damaged is None
    assert "the database is unavailable" not in caplog.text
    # PostgreSQL would quote the failing row, with its secrets.
    assert "a database job failed" in caplog.text and b"sesame".hex() not in caplog.text


async def test_a_move_is_not_confirmed_if_a_job_has_quietly_rolled_it_back(tmp_path):
    async with opened(data=tmp_path) as store:
        jobs = [sql("ROLLBACK"), sql("SELECT 1")]
        with pytest.raises(Refusal):
            await store.database.commit([(1, 1, b"move", False, None)], jobs)


@pytest.mark.services
async def test_a_deadlock_fails_one_job_and_is_no_outage(postgres_server):
    both_hold_one = threading.Barrier(2, timeout=60)

    def locks(first, second):
        def job(connection):
            connection.execute(text("SET LOCAL deadlock_timeout = 20"))
            connection.execute(text(f"SELECT pg_advisory_xact_lock({first})"))
            both_hold_one.wait()
            connection.execute(text(f"SELECT pg_advisory_xact_lock({second})"))

        return job

    async with opened(postgres_server.new_url()) as store:
        outcomes = await asyncio.gather(
            store.write(locks(1, 2)), store.write(locks(2, 1)), return_exceptions=True
        )
        (refusal,) = filter(None, outcomes)
        assert refusal.message == "another change came first; try again"
