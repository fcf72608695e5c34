"""An empty store, on SQLite and then on PostgreSQL."""

import shutil
from contextlib import asynccontextmanager

import psycopg
import pytest

import wyrmhall.app  # noqa: F401  It declares every feature's tables.
from tests.support.rows import Rows
from wyrmhall.settings import Settings
from wyrmhall.store.database import open_database
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store


@asynccontextmanager
async def opened(url="", **settings):
    store = Store(Settings(database=url, **{"store_timeout_ms": 60_000} | settings))
    try:
        yield store
    finally:
        await store.close()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    open_database(Settings(data=folder)).close()
    return folder / "wyrmhall.sqlite"


def copy_store(migrated_sqlite, data):
    """Migrating a new store would be a third of the time that a test takes."""
    data.mkdir(exist_ok=True)
    if not (data / migrated_sqlite.name).exists():
        shutil.copy(migrated_sqlite, data)


@pytest.fixture(scope="session")
def reused_database(postgres_server):
    return postgres_server.new_url()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def kind(request):
    return request.param


@pytest.fixture
def empty_url(request, kind, tmp_path):
    if kind == "sqlite":
        return f"sqlite:///{tmp_path}/store.sqlite"
    return request.getfixturevalue("postgres_server").new_url()


@pytest.fixture
async def store(request, kind, tmp_path):
    """An empty store. Making a PostgreSQL database is slow, so one is emptied and used again."""
    url = request.getfixturevalue("reused_database") if kind == "postgresql" else ""
    if not url:
        copy_store(request.getfixturevalue("migrated_sqlite"), tmp_path)
    async with opened(url, data=tmp_path) as store:
        yield store
    if url:
        with psycopg.connect(url) as connection:
            connection.execute(";".join(f"DELETE FROM {name}" for name in metadata.tables))


@pytest.fixture
async def rows(store):
    rows = Rows(store)
    yield rows
    await rows.background.close()
