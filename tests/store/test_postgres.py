"""What the store needs of PostgreSQL, directly and through PgBouncer, and how it recovers."""

import asyncio
import contextlib
import logging
import threading
from urllib.parse import quote

import psycopg
import pytest
from sqlalchemy import text

from tests.store.link import Link
from tests.support.rows import Rows
from tests.support.services import PgBouncer
from tests.support.stores import opened
from wyrmhall.settings import StartError
from wyrmhall.store.postgres import THREADS
from wyrmhall_protocol.errors import Refusal

pytestmark = pytest.mark.services
outage = pytest.mark.expect_errors("the database is unavailable")

SETTINGS = (
    "concat_ws(' ', current_setting('transaction_isolation'), current_setting('statement_timeout'),"
    "current_setting('idle_in_transaction_session_timeout'), current_setting('synchronous_commit'))"
)
WRITE = text("DELETE FROM address_bans")


@pytest.fixture(scope="module")
def own_database(postgres_server):
    return postgres_server.new_url()


@pytest.fixture
def url(own_database):
    """Making a database is slow, so one is emptied and used again."""
    alter(own_database, "RESET ALL")
    run(own_database, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return own_database


def run(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        found = connection.execute(statement)
        return found.fetchall() if found.description else None


def alter(url, change):
    """Change the database's defaults. Sessions that are open keep theirs."""
    server, _, name = url.rpartition("/")
    run(f"{server}/postgres", f"ALTER DATABASE {name} {change}")


async def fill_the_pool(store):
    """Have every thread hold a connection at once."""
    together = threading.Barrier(THREADS)
    try:
        await asyncio.gather(*(store.read(lambda _: together.wait()) for _ in range(THREADS)))
    finally:
        together.abort()


def told(caplog):
    return [each.getMessage() for each in caplog.records if each.name == "wyrmhall.store.failures"]


@pytest.fixture(params=["direct", "session", "transaction"])
def way(request, postgres_server, url):
    """The address that the store is given."""
    if request.param == "direct":
        yield url
    else:
        with PgBouncer(postgres_server, pool_mode=request.param) as pooler:
            yield pooler.url(url)


async def test_every_transaction_has_our_settings_and_leaves_none_behind(url, way):
    alter(url, "SET default_transaction_isolation = serializable")
    alter(url, "SET synchronous_commit = off")
    ours = "read committed 1min 1min on"
    async with opened(way) as store:
        # A column's default shows the settings under which an append ran.
        run(url, f"ALTER TABLE journal ADD settings text DEFAULT {SETTINGS}")
        rows = Rows(store)

        async def play(table):
            number = (await rows.add_table(table)).number
            for seq in range(2, 10):
                assert await rows.tables.append((number, seq, b"move", False, None)) == set()
                assert len((await rows.tables.load(table)).entries) == seq

        await asyncio.gather(*(play(f"table {number}") for number in range(12)))
        assert await store.fetch_value(text(f"SELECT {SETTINGS}")) == ours
        assert await store.fetch_value(text("SELECT count(*) FROM pg_prepared_statements")) == 0
        assert await store.healthy()
        assert run(url, "SELECT DISTINCT settings FROM journal") == [(ours,)]
        assert run(way, f"SELECT {SETTINGS}") == [("serializable 0 0 off",)]


async def test_an_entry_of_any_bytes_is_stored_as_it_is(url):
    alter(url, "SET standard_conforming_strings = off")
    entries = [bytes(range(256)), b"", b"\\x41", b"$$); DROP TABLE journal; --", b"'\\'$", b"%s"]
    async with opened(url) as store:
        rows = [(n, 1, entry, n == 1, -(2**63) if n else None) for n, entry in enumerate(entries)]
        assert await store.database.commit(rows, []) == (set(), [])
    assert run(url, "SELECT * FROM journal ORDER BY 1") == rows


@outage
async def test_a_node_that_freezes_in_a_transaction_loses_its_locks(url, way):
    locked, thawed = threading.Event(), threading.Event()

    def freeze(connection):
        connection.execute(text("LOCK TABLE address_bans"))
        locked.set()
        thawed.wait(120)

    async with opened(way, store_timeout_ms=500) as store:
        store.database._watch.cut = lambda _: None  # A frozen node cuts nothing itself.
        while not locked.is_set():
            with pytest.raises(Refusal):
                await store.write(freeze)
        try:
            await asyncio.to_thread(run, url, "SET lock_timeout = '60s'; TRUNCATE address_bans")
        finally:
            thawed.set()
        del store.database._watch.cut


@outage
async def test_a_read_only_server_is_unready_until_it_can_be_written_again(url, caplog):
    caplog.set_level(logging.INFO)
    async with opened(url) as store:
        await Rows(store).add_table("t")
    alter(url, "SET default_transaction_read_only = on")
    async with opened(url) as store:
        rows = Rows(store)
        await fill_the_pool(store)
        assert not await store.healthy() and not await store.healthy()
        with pytest.raises(Refusal, match="unavailable"):
            await store.execute(WRITE)
        assert await rows.tables.append((1, 2, b"move", False, None)) is None
        assert await rows.tables.load("t")
        await fill_the_pool(store)

        alter(url, "SET default_transaction_read_only = off")
        # One write meets a session that is still read-only, and that ends all the others.
        assert not await store.healthy()
        await asyncio.gather(*(store.execute(WRITE) for _ in range(THREADS)))
        assert await store.healthy() and store.damaged is None
    assert told(caplog) == [
        "the database is unavailable: cannot execute INSERT in a read-only transaction",
        "the database is back",
    ]


@pytest.fixture
def link(postgres_server):
    with Link(postgres_server) as link:
        yield link


async def test_an_append_is_one_round_trip(url, link):
    async with opened(link.to(url)) as store:
        link.requests.clear()
        for seq in range(10):
            assert await store.commits.append((1, seq, b"move", False, None)) == set()
        assert len(link.requests) == 10


async def until_done(work):
    """Returns how often it was refused."""
    for refusals in range(30):
        with contextlib.suppress(Refusal):
            await work()
            return refusals
    raise AssertionError("the store did not recover")


@outage
@pytest.mark.parametrize("writes", [1, 3 * THREADS], ids=["idle pool", "every thread stuck"])
async def test_the_store_recovers_when_a_black_hole_heals(url, link, writes):
    async with opened(link.to(url), store_timeout_ms=1000) as store:
        await until_done(lambda: fill_the_pool(store))
        link.black_hole = True
        stuck = [store.execute(WRITE) for _ in range(writes)]
        outcomes = await asyncio.gather(*stuck, return_exceptions=True)
        assert {each.code for each in outcomes} == {"unavailable"}
        link.heal()
        # It does not try the silent connections one by one, and every thread comes back.
        assert await until_done(lambda: store.execute(WRITE)) < THREADS - 1
        await until_done(lambda: fill_the_pool(store))


async def test_one_write_that_fails_while_others_succeed_is_no_outage(url, caplog):
    others_wrote = threading.Event()

    def times_out(connection):
        others_wrote.wait(60)
        connection.execute(text("SET LOCAL statement_timeout = 1; SELECT pg_sleep(60)"))

    async with opened(url) as store:
        slow = asyncio.create_task(store.write(times_out))
        await store.execute(WRITE)
        others_wrote.set()
        with pytest.raises(Refusal):
            await slow
    assert not told(caplog)


async def test_the_writable_one_of_several_hosts_is_chosen(url, postgres_server, tmp_path):
    down = f"{quote(str(tmp_path), safe='')}:1"
    by_socket = f"{quote(postgres_server.socket_folder, safe='')}:{postgres_server.port}"
    with Link(postgres_server, standby=True) as standby:
        hosts = f"{down},{standby.host},{by_socket}"
        async with opened(standby.to(url).replace(standby.host, hosts)) as store:
            assert await store.healthy()
            assert await store.fetch_value(text("SELECT inet_server_addr() IS NULL"))
        assert standby.requests


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_a_database_that_is_not_utf8_is_refused_and_left_empty(postgres_server, encoding):
    url = postgres_server.new_url(f"ENCODING {encoding} TEMPLATE template0")
    with pytest.raises(StartError, match=f"has the encoding {encoding}.*--encoding UTF8"):
        async with opened(url):
            pass
    assert run(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(0,)]


@pytest.mark.expect_errors("the store is damaged: invalid page")
async def test_a_report_of_corruption_is_remembered(url):
    report = "DO $$ BEGIN RAISE 'invalid page' USING ERRCODE = 'data_corrupted'; END $$"
    async with opened(url) as store:
        with pytest.raises(Refusal):
            await store.fetch_rows(text(report))
        assert store.damaged == "invalid page" and not await store.healthy()
