"""The migrations, and opening a store."""

import asyncio
from pathlib import Path

import psycopg
import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect, text
from sqlalchemy.pool import NullPool

from tests.support.rows import Rows
from tests.support.servers import wait_until
from wyrmhall.settings import Settings, StartError
from wyrmhall.store import migrate
from wyrmhall.store.database import open_database
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store


def connect(url):
    return create_engine(
        url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool
    ).begin()


def shape(connection):
    """Also what Alembic does not compare: keys, partial indexes and table options."""
    found = inspect(connection)
    parts = [found.get_columns, found.get_pk_constraint, found.get_unique_constraints]
    tables = sorted(set(found.get_table_names()) - {"alembic_version"})
    if connection.dialect.name == "sqlite":
        extra = "SELECT name, sql LIKE '%WITHOUT ROWID%', iif(type = 'index', sql, '') "
        extra += "FROM sqlite_master WHERE tbl_name != 'alembic_version'"
    else:
        extra = "SELECT indexdef FROM pg_indexes "
        extra += "WHERE schemaname = 'public' AND tablename != 'alembic_version'"
    described = {table: [repr(part(table)) for part in parts] for table in tables}
    return described, sorted(connection.execute(text(extra)))


def test_head_is_the_only_head_of_the_migrations():
    scripts = ScriptDirectory(str(Path(migrate.__file__).parent / "migrations"))
    assert scripts.get_heads() == [migrate.HEAD]


async def test_the_migrations_give_exactly_the_schema(empty_url):
    await Store(Settings(database=empty_url)).close()
    with connect(empty_url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        migrated = shape(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert migrated == shape(connection)


async def test_a_store_reopens_with_its_data_unless_it_is_from_a_newer_release(empty_url):
    settings = Settings(database=empty_url, store_timeout_ms=60_000)
    store = Store(settings)
    await Rows(store).add_table("a")
    await store.close()
    store = Store(settings)
    assert (await Rows(store).tables.load("a")).entries == [b"first"]
    await store.close()
    with connect(empty_url) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StartError, match="schema 9999, from a newer Wyrmhall"):
        Store(settings)


@pytest.mark.services
async def test_an_older_node_stores_moves_while_indexes_are_built(postgres_server):
    url = postgres_server.new_url()
    with connect(url) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(migrate.__file__).parent / "migrations"))
        command.upgrade(config, "0001")
    waiting = "SELECT 1 FROM pg_locks WHERE relation = 'tables'::regclass AND NOT granted"
    with psycopg.connect(url) as older:
        # It is making a table, and has yet to write the journal.
        older.execute("LOCK TABLE tables IN ROW EXCLUSIVE MODE")
        upgrade = asyncio.create_task(asyncio.to_thread(open_database, Settings(database=url)))
        await asyncio.to_thread(wait_until, lambda: older.execute(waiting).rowcount, "the upgrade")
        older.execute("INSERT INTO journal VALUES (1, 1, 'move', false)")
    (await upgrade).close()
