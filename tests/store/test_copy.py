"""`wyrmhall store copy`, from SQLite files to a real PostgreSQL."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import psutil
import psycopg
import pytest
from sqlalchemy import create_engine

from tests.compatibility.make_fixture import folder_of
from tests.operations.admin import admin
from tests.spec.test_real_frames import ADMIN_TOKEN
from tests.spec.wire import Wire
from tests.store import large_store
from tests.support import tours
from tests.support.servers import COMMAND, Server, wait_until, wyrmhall
from tests.support.stores import copy_store
from tests.support.wire import mover, play_out, start_table
from wyrmhall.settings import Settings, StartError
from wyrmhall.store.copy import vacancy
from wyrmhall.store.copy.errors import CopyError
from wyrmhall.store.copy.places import source_file, target_address
from wyrmhall.store.copy.source import open_source
from wyrmhall.store.copy.target import Target, open_target
from wyrmhall.store.copy.transfer import Transfer
from wyrmhall.store.copy.values import fit_for
from wyrmhall.store.database import open_database
from wyrmhall.store.migrate import HEAD
from wyrmhall.store.schema import metadata

services = pytest.mark.services
PASSWORD = "correct horse battery"
RELEASED = folder_of("0.1.0", "sqlite")


@pytest.fixture
def target(postgres_server):
    return postgres_server.new_url()


@pytest.fixture
def released(tmp_path):
    """A store of release 0.1.0, whose small schema is quick to make."""
    return tmp_path / os.path.basename(shutil.copy(RELEASED / "wyrmhall.sqlite", tmp_path))


@pytest.fixture
def empty(migrated_sqlite, tmp_path):
    copy_store(migrated_sqlite, tmp_path / "data")
    return tmp_path / "data" / "wyrmhall.sqlite"


@pytest.fixture(autouse=True)
def short_wait(monkeypatch):
    """With no pooler here, it is enough that the test's own connections have closed."""
    monkeypatch.setattr(vacancy, "_BEATS_SECONDS", 0)


def copy(path, url, on_progress=lambda *_: None):
    others = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename > ''"
    wait_until(lambda: len(ask(url, others)) == 1, "earlier connections to close")
    with open_source(path) as source, open_target(target_address(url)) as target:
        return Transfer(source, target, on_progress).run()


def ask(url, query):
    with psycopg.connect(url) as connection:
        rows = connection.execute(query)
        return rows.description and rows.fetchall()


def change(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as store, store:
        return store.execute(statement, parameters).fetchall()


def files_in(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}


def assert_same_rows(path, url):
    for table in metadata.tables.values():
        query = f"""SELECT "{'", "'.join(table.columns.keys())}" FROM "{table.name}" """
        there, here = ask(url, query), change(path, query)
        assert (len(there), set(there)) == (len(here), set(here)), table.name


def assert_no_node_starts(url):
    with pytest.raises(StartError, match="holds an unfinished copy"):
        open_database(Settings(database=url))


def refusal(*arguments):
    done = wyrmhall("store", "copy", *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "hunter2" not in done.stdout + done.stderr
    return done.stderr


@services
@pytest.mark.slow
async def test_a_killed_servers_hall_goes_on_in_postgresql(start_server, target, dial, tmp_path):
    old = start_server()
    players = [await dial(old), await dial(old)]
    await players[0].ask("register", name="Ember", password=PASSWORD)
    table = await start_table(players, clock={"turn_ms": 600_000, "bank_ms": 600_000})
    await (await mover(players, table)).move(table)
    await players[1].ask("chat", table=table, text="Good luck 🐉", room="players")
    await mover(players, table)
    assert "a server is using" in await asyncio.to_thread(refusal, old.data, target)
    old.kill()

    before = files_in(old.data)
    assert before["wyrmhall.sqlite-wal"], "the latest moves are only in the log"
    done = wyrmhall("store", "copy", old.data, target.replace("@", ":hunter2@"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "Copying " in done.stdout and "Checking " in done.stdout and "hunter2" not in done.stdout
    assert files_in(old.data) == before
    assert_same_rows(old.data / "wyrmhall.sqlite", target)

    with Server(old.folder, database=target, store_timeout_ms=30_000) as new:
        ember = await dial(new, hello=False)
        await ember.hello(
            token=(await ember.ask("login", name="Ember", password=PASSWORD))["token"]
        )
        back = [ember, await dial(new, token=players[1].token)]
        for was, now in zip(players, back, strict=True):
            await now.ask("watch", table=table)
            assert (await now.view(table)).private == was.views[table].private
        assert "Good luck 🐉" in str(await ember.ask("chat_history", table=table))
        assert table in admin(new, "tables"), "the data folder's admin token still works"
        assert (await play_out(back, table))["winners"]
        assert await start_table(back) != table
        assert "a node or another client" in await asyncio.to_thread(refusal, old.data, target)
        for wire in back:
            await wire.close()


@services
@pytest.mark.long
def test_what_every_feature_has_stored_arrives(start_server, target):
    with ExitStack() as stack:
        settings = stack.enter_context(tours.services()) | {"admin_token": ADMIN_TOKEN}
        old = start_server(tick_ms=50, absence_ms=1000, reconnect_ms=0, **settings)
        for use in tours.parts("use"):
            use(old, lambda: stack.enter_context(Wire(old)))
    old.stop()
    assert copy(old.data / "wyrmhall.sqlite", target).notes == []
    assert_same_rows(old.data / "wyrmhall.sqlite", target)


@services
def test_every_table_arrives_and_numbers_go_on(empty, target, monkeypatch):
    monkeypatch.setattr(large_store, "ROWS", 24)
    monkeypatch.setattr(large_store, "SMALL", set())
    fill(empty)
    change(empty, "DELETE FROM reports WHERE number > 20")
    change(empty, "UPDATE ratings SET mu = ?, sigma = ?", 0.1 + 0.2, 5e-324)
    change(empty, "UPDATE journal SET entry = ?", bytes(range(256)))
    change(empty, "UPDATE chat_lines SET text = ?", "\\N\t\\.\r\n é 🐉")
    outcome = copy(empty, target)
    assert (outcome.rows, outcome.notes) == (24 * len(metadata.tables) - 4, [])
    assert_same_rows(empty, target)
    assert {value for (value,) in ask(target, "SELECT last_value FROM pg_sequences")} == {24}


def fill(path):
    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        large_store.fill(connection)
    engine.dispose()


def test_every_declared_column_has_a_type_that_can_be_copied():
    assert all(fit_for(column) for table in metadata.tables.values() for column in table.columns)


@services
async def test_a_store_of_0_1_0_is_upgraded_on_the_way(released, target, dial, tmp_path):
    facts, before = json.loads((RELEASED / "facts.json").read_text()), files_in(tmp_path)
    copy(released, target)
    assert files_in(tmp_path) == before
    assert ask(target, "SELECT * FROM alembic_version") == [(HEAD,)]
    table, players = facts["running"]["table"], []
    with Server(tmp_path, database=target, store_timeout_ms=30_000) as server:
        for name in facts["names"]:
            wire = await dial(server, hello=False)
            login = await wire.ask("login", name=name, password=facts["password"])
            players.append(await wire.hello(token=login["token"]))
            await wire.ask("watch", table=table)
        assert players[facts["running"]["seat"]].views[table].private == facts["private"]
        assert (await play_out(players, table))["winners"]
        for player in players:
            await player.close()
    with pytest.raises(CopyError, match="a copy on which a node has run"):
        copy(released, target)


@services
def test_values_that_only_sqlite_takes_are_fitted_and_reported(released, target):
    change(released, "CREATE TABLE my_notes (line)")
    change(released, "UPDATE users SET name = ?, seen_at = 2.75 WHERE name = 'Ember'", "a\0b")
    change(released, "UPDATE users SET name = CAST(x'41ff' AS TEXT) WHERE name = 'Frost'")
    change(released, "UPDATE tables SET listing = CAST(listing AS TEXT), private = 2")
    listings = set(change(released, "SELECT CAST(listing AS BLOB), 1 FROM tables"))
    assert copy(released, target).notes == [
        "Left out, as no part of a hall: my_notes.line",
        "Changed 2 of the values in users.name: NUL or bytes that are not UTF-8 became U+FFFD",
        "Changed 1 of the values in users.seen_at: a fraction was rounded",
    ]
    assert ask(target, "SELECT seen_at FROM users WHERE name = 'a\ufffdb'") == [(3,)]
    assert ask(target, "SELECT count(*) FROM users WHERE name = 'A\ufffd'") == [(1,)]
    assert set(ask(target, "SELECT listing, private FROM tables")) == listings


@services
@pytest.mark.long
def test_a_copy_that_fails_keeps_nodes_off_and_can_be_run_again(released, target, monkeypatch):
    def refused(reason, on_progress=lambda *_: None):
        with pytest.raises(CopyError, match=reason):
            copy(released, target, on_progress)
        assert_no_node_starts(target)

    change(released, "UPDATE tables SET rules = rules + (1 << 40) WHERE number = 2")
    refused("tables.rules is 1099511627777, which does not fit in 32 bits, where number = 2")
    change(released, "UPDATE tables SET rules = 1")

    def meddle(stage, table, done, total):
        if (stage, done) == ("Copying", total):
            assert_no_node_starts(target)
            change(released, "UPDATE users SET seen_at = seen_at + 1")

    refused("changed during the copy", meddle)

    def garble(self, table, rows, write=Target.write):
        write(
            self, table, [[each + 1 if type(each) is float else each for each in r] for r in rows]
        )

    with monkeypatch.context() as patch:
        patch.setattr(Target, "write", garble)
        refused(r"the copy of \w+ differs from its source")

    copy(released, target)
    change(released, "UPDATE users SET seen_at = 7")
    copy(released, target)
    assert set(ask(target, "SELECT seen_at FROM users")) == {(7,)}
    with pytest.raises(CopyError, match="it holds another hall"):
        copy(released.rename(released.with_name("other.sqlite")), target)


@services
@pytest.mark.long
@pytest.mark.parametrize("interrupt", ["kill", "terminate"])
def test_a_large_copy_is_interrupted_and_run_again(empty, target, monkeypatch, interrupt):
    monkeypatch.setattr(large_store, "ROWS", 5_000)
    fill(empty)
    command = [*COMMAND, "store", "copy", empty, target]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        next(line for line in process.stdout if line.startswith(b"Copying"))
        psutil.Process(process.pid).suspend()
        assert "in use, by another copy" in refusal(empty, target)
        getattr(process, interrupt)()
        psutil.Process(process.pid).resume()
        said = b"" if interrupt == "kill" else b"wyrmhall: the copy was interrupted"
        assert process.communicate()[1].partition(b";")[0] == said
    assert_no_node_starts(target)
    change(empty, "DELETE FROM users WHERE id > 'u2'")
    assert wyrmhall("store", "copy", empty, target).returncode == 0
    assert_same_rows(empty, target)


@services
def test_a_database_with_other_data_is_left_as_it_is(released, target):
    ask(target, "CREATE TABLE users AS SELECT 'theirs' AS name")
    with pytest.raises(CopyError, match="it has other data, such as the table users"):
        copy(released, target)
    assert ask(target, "SELECT * FROM users") == [("theirs",)]
    assert ask(target, "SELECT to_regclass('alembic_version')") == [(None,)]


@services
@pytest.mark.long
def test_a_hall_that_nobody_has_used_is_replaced(released, target, start_server):
    start_server(database=target, store_timeout_ms=30_000).stop()
    assert copy(released, target).rows
    assert ask(target, "SELECT name FROM users ORDER BY name") == [("Ember",), ("Frost",)]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_text("name,rating\n" * 100), "not a database"),
        (lambda path: path.write_bytes(b""), "it holds no hall"),
        (lambda path: os.truncate(path, path.stat().st_size - 100), "is not a whole store"),
        (lambda path: change(path, "UPDATE alembic_version SET version_num = '9999'"), "a newer"),
    ],
)
def test_a_source_that_is_no_whole_store_is_refused(released, spoil, reason):
    spoil(released)
    with pytest.raises(CopyError, match=reason), open_source(released):
        pass


def test_commits_in_a_log_that_has_lost_its_index_are_read(released, tmp_path):
    (moved := tmp_path / "moved").mkdir()
    with closing(sqlite3.connect(released, isolation_level=None)) as store:
        store.executescript("PRAGMA journal_mode = WAL; UPDATE users SET name = 'Late'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{released}{suffix}", moved)
    before = files_in(moved)
    with open_source(moved / released.name) as source:
        assert list(source.batches("users", ["name"])) == [[("Late",), ("Late",)]]
        source.require_unchanged()
    assert before.items() <= files_in(moved).items()


@pytest.mark.parametrize(
    "typed",
    [
        "sqlite:///my hall/wyrmhall.sqlite",
        "sqlite:///{home}/my%20hall/wyrmhall.sqlite",
        "sqlite://{home}/my hall/wyrmhall.sqlite",
        "sqlite://my hall/wyrmhall.sqlite",
        "SQLite+pysqlite:///~/my hall/wyrmhall.sqlite?timeout=5",
        "file://{home}/my%20hall/wyrmhall.sqlite",
        '"./my hall/wyrmhall.sqlite"\r',
        "~/my hall/",
        " my hall",
    ],
)
def test_a_source_is_found_as_people_type_it(typed, tmp_path, monkeypatch):
    store = tmp_path / "my hall" / "wyrmhall.sqlite"
    store.parent.mkdir()
    store.touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert source_file(typed.format(home=tmp_path)).resolve() == store.resolve()


@pytest.mark.parametrize("scheme", ["postgres", "PostgreSQL", "postgresql+psycopg2", " postgresql"])
def test_a_target_is_read_as_people_type_it(scheme):
    parameters = target_address(f"{scheme}://me:p%40ss@127.0.0.1:1/hall\n").parameters
    assert (parameters["password"], parameters["dbname"]) == ("p@ss", "hall")


@services
def test_mistakes_are_named_and_no_password_is_shown(released, target):
    secret = target.replace("@", ":hunter2@")
    assert "only from SQLite to PostgreSQL" in refusal(secret, released)
    assert "there is no store at" in refusal(released.with_name("absent"), secret)
    assert "give only FROM_URL and TO_URL" in refusal("my", "hall", secret)
    assert "TO_URL must look like" in refusal(released, "me:hunter2@127.0.0.1/hall")
    assert "TO_URL: write an @" in refusal(released, secret.replace("hunter2", "a@hunter2"))
    assert "does not exist" in refusal(released, f"{secret}_absent")
