"""Opens the database that the settings name."""

from sqlalchemy import make_url

from wyrmhall.settings import POSTGRES_SCHEMES, Settings, StartError
from wyrmhall.store.backend import Conflicts, Database, Job, JournalRow
from wyrmhall.store.failures import cause_of
from wyrmhall.store.sqlite import Sqlite

__all__ = ["Conflicts", "Database", "Job", "JournalRow", "Sqlite", "open_database"]


def open_database(settings: Settings) -> Database:
    url = settings.database_url
    if url.startswith(POSTGRES_SCHEMES):
        return _open_postgres(url, settings.store_timeout_ms)
    if url.startswith("sqlite:///") and make_url(url).database not in (None, "", ":memory:"):
        return _open_sqlite(url, settings.store_timeout_ms)
    raise StartError("--database must look like sqlite:///PATH or postgresql://USER@HOST/NAME")


def _open_sqlite(url: str, timeout_ms: int) -> Database:
    try:
        return Sqlite(make_url(url), timeout_ms)
    except OSError as error:
        raise StartError(f"cannot use {error.filename or url}: {error.strerror}") from None
    except Sqlite.errors as error:
        raise StartError(f"cannot open the database {url}: {cause_of(error)}") from None


def _open_postgres(url: str, timeout_ms: int) -> Database:
    # Imported late: psycopg is slow to load, and a node on SQLite does not need it.
    from wyrmhall.store.postgres import Postgres
    from wyrmhall.store.postgres_address import PostgresAddress

    address = PostgresAddress(url)
    try:
        return Postgres(address, timeout_ms)
    except Postgres.errors as error:
        cause = address.without_secrets(cause_of(error))
        raise StartError(f"cannot open the database {address}: {cause}") from None
