"""Opens SQLite or PostgreSQL with the settings that our promises need."""

import fcntl
import os
import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from wyrmhall.settings import StartError

POOL_SIZE = 8


def parse_url(text: str) -> URL:
    problem = StartError("--database must look like sqlite:///PATH or postgresql://USER@HOST/NAME")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise problem from None
    if url.drivername != "sqlite" and "@" in f"{url.host}{url.database}":
        # The rest of the password would be taken for the host, and shown.
        raise StartError("--database: write an @ in the password as %40")
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise problem
    return url


def describe(url: URL) -> str:
    """The address without its password or query, which may hold one."""
    return url.set(drivername=url.get_backend_name(), query={}).render_as_string()


def lock_file(path: Path) -> int:
    """Create the store's folder and file, and hold them against other servers until exit."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file holds the secrets of running matches. SQLite gives its side files its mode.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        descriptor = os.open(f"{path}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StartError(f"cannot write to the data folder {path.parent}: {reason}") from None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise StartError(
            f"another server is using {path}; several nodes need PostgreSQL and Redis"
        ) from None
    return descriptor


def sqlite_engine(url: URL, writer: bool) -> Engine:
    engine = create_engine(
        url,
        pool_size=1 if writer else POOL_SIZE,
        max_overflow=0,
        hide_parameters=True,
        connect_args={"cached_statements": 512},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None
        if writer:
            connection.execute("PRAGMA journal_mode = WAL")
            # NORMAL can lose the last commits when the power fails.
            connection.execute("PRAGMA synchronous = FULL")
        else:
            connection.execute("PRAGMA query_only = ON")

    return engine


def begin_sqlite(connection: Connection) -> None:
    """The driver is in autocommit mode, as it would otherwise leave DDL outside transactions."""
    driver(connection).execute("BEGIN IMMEDIATE")


def driver(connection: Connection) -> Any:
    return connection.connection.driver_connection


def postgresql_engine(url: URL, timeout_ms: int) -> Engine:
    # A node that freezes inside a transaction loses its session, and so its locks.
    options = (
        f"-c statement_timeout={timeout_ms} -c idle_in_transaction_session_timeout={timeout_ms} "
        f"-c synchronous_commit=on {url.query.get('options', '')}"
    )
    return create_engine(
        url,
        pool_size=POOL_SIZE + 1,
        max_overflow=0,
        hide_parameters=True,
        connect_args={
            "options": options,
            "connect_timeout": max(2, timeout_ms // 1000),
            "tcp_user_timeout": 2 * timeout_ms,
            "keepalives_idle": 10,
        },
    )
