"""Runs the store's work off the event loop, and turns its failures into `unavailable`."""

import asyncio
import logging
import os
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from wyrmhall import metrics
from wyrmhall.settings import Settings, StartError
from wyrmhall.store import engines
from wyrmhall.store.commit_thread import CommitThread
from wyrmhall.store.hung_connections import HungConnections
from wyrmhall.store.migrate import migrate
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")
Job = Callable[[Connection], T]
JournalRow = tuple[int, int, bytes, bool, int | None]
"""The table's number, the seq, the entry, whether it changes the index, and its checksum."""
Conflicts = set[int]
"""The numbers of the tables whose row was not stored, because their seq was already taken."""

_FAULTS = (SQLAlchemyError, sqlite3.Error, TimeoutError)
_APPEND = "INSERT INTO journal (table_number, seq, entry, marked, checksum) "
_ROWS_PER_STATEMENT = 64
"""SQLite caches a statement for each row count, so the cache grows with the square of this."""

log = logging.getLogger(__name__)


class Database(ABC):
    """A job is a function of a connection. It runs on another thread."""

    path: Path | None = None
    groups_writes = False
    """Whether other writes wait for the journal's next commit and share it."""

    def __init__(self, readers: Engine, threads: int, timeout_ms: int) -> None:
        self._readers = readers
        self._pool = ThreadPoolExecutor(threads, "store")
        self._timeout = timeout_ms / 1000
        self._commit_thread = CommitThread(self._timeout)
        self.writable = True
        """Whether the last commit succeeded."""

    @abstractmethod
    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that has this database's `on_conflict_*` methods."""

    @abstractmethod
    def _commit(
        self, rows: list[JournalRow], jobs: list[Job[Any]]
    ) -> tuple[Conflicts, list[Any]]: ...

    async def read(self, job: Job[T]) -> T:
        def run() -> T:
            with self._readers.connect() as connection:
                return job(connection)

        return await self._outcome(self._pooled(run))

    async def transact(self, job: Job[T]) -> T:
        """Run a job in a transaction of its own, on a database that has several writers."""

        def run() -> T:
            with self._readers.begin() as connection:
                return job(connection)

        return await self._outcome(self._pooled(run))

    async def commit(
        self, rows: list[JournalRow], jobs: list[Job[Any]]
    ) -> tuple[Conflicts, list[Any]]:
        """Append the rows and run the jobs. A job's result is its value or its exception."""
        began = time.monotonic()
        try:
            outcome = await self._outcome(
                self._commit_thread.run(partial(self._commit, rows, jobs))
            )
        except Refusal as refusal:
            if self.writable:
                log.error("the database is unavailable: %s", _cause(refusal.__cause__))
            self.writable = False
            raise
        finally:
            metrics.COMMIT_SECONDS.observe(time.monotonic() - began)
        if not self.writable:
            log.info("the database is back")
        self.writable = True
        return outcome

    async def _pooled(self, work: Callable[[], T]) -> T:
        async with asyncio.timeout(self._timeout):
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)

    async def _outcome(self, work: Awaitable[T]) -> T:
        try:
            return await work
        except _FAULTS as error:
            raise _unavailable(error) from error

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._commit_thread.stop(wait=False)
        self._readers.dispose()


class Sqlite(Database):
    """One connection does all the writing, and everything that is waiting shares one fsync."""

    groups_writes = True

    def __init__(self, url: URL, timeout_ms: int) -> None:
        self.path = Path(str(url.database))
        self._lock = engines.lock_file(self.path)
        super().__init__(engines.sqlite_engine(url, writer=False), 2, timeout_ms)
        self._engine = engines.sqlite_engine(url, writer=True)
        try:
            self._writer = self._engine.connect()
            with self._writer.begin():
                engines.begin_sqlite(self._writer)
                migrate(self._writer)
            self._raw: sqlite3.Connection = engines.driver(self._writer)
        except BaseException:
            os.close(self._lock)
            raise

    def insert(self, table: Table) -> sqlite.Insert:
        return sqlite.insert(table)

    def _commit(self, rows: list[JournalRow], jobs: list[Job[Any]]) -> tuple[Conflicts, list[Any]]:
        if not jobs and len(rows) <= _ROWS_PER_STATEMENT:
            # The usual commit is one statement, which is a transaction by itself.
            with suppress(sqlite3.IntegrityError):
                self._insert_rows(rows)
                return set(), []
        try:
            engines.begin_sqlite(self._writer)
            conflicts = self._append(rows)
            results = [self._attempt(job) for job in jobs]
            self._raw.execute("COMMIT")
        except BaseException:
            self._raw.rollback()
            raise
        return conflicts, results

    def _insert_rows(self, rows: list[JournalRow]) -> None:
        # One statement for many rows, and no RETURNING: SQLite's driver releases the GIL at each
        # step, and a busy event loop is slow to hand it back.
        self._raw.execute(_append_rows(len(rows)), list(chain.from_iterable(rows)))

    def _append(self, rows: list[JournalRow]) -> Conflicts:
        conflicts: Conflicts = set()
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            chunk = rows[start : start + _ROWS_PER_STATEMENT]
            try:
                self._insert_rows(chunk)
            except sqlite3.IntegrityError:
                single = _append_rows(1) + " ON CONFLICT DO NOTHING"
                conflicts.update(
                    row[0] for row in chunk if not self._raw.execute(single, row).rowcount
                )
        return conflicts

    def _attempt(self, job: Job[Any]) -> Any:
        self._raw.execute("SAVEPOINT job")
        try:
            return job(self._writer)
        except Exception as error:
            # A broken constraint fails only this job. The moves in the same commit must be kept.
            own_fault = isinstance(error, IntegrityError | sqlite3.IntegrityError)
            if isinstance(error, _FAULTS) and not own_fault:
                raise
            self._raw.execute("ROLLBACK TO job")
            return _unavailable(error) if own_fault else error

    async def backup(self, target: Path) -> None:
        """Copy the live store as it was at one moment."""

        def copy() -> None:
            with self._readers.connect() as source, closing(sqlite3.connect(target)) as copied:
                engines.driver(source).backup(copied)

        try:
            await asyncio.to_thread(copy)
        except _FAULTS as error:
            raise unavailable("database", f"the copy failed: {_cause(error)}") from error

    def close(self) -> None:
        self._commit_thread.stop(wait=True)
        super().close()
        self._writer.close()
        self._engine.dispose()
        os.close(self._lock)


class Postgres(Database):
    """An append is one autocommitted statement, so a node that freezes holds no lock."""

    def __init__(self, url: URL, timeout_ms: int) -> None:
        engine = engines.postgresql_engine(url, timeout_ms)
        super().__init__(engine, engines.POOL_SIZE, timeout_ms)
        self._autocommit = engine.execution_options(isolation_level="AUTOCOMMIT")
        try:
            with engine.begin() as connection:
                migrate(connection)
        except BaseException:
            engine.dispose()
            raise
        self._hung = HungConnections(engine)

    async def _outcome(self, work: Awaitable[T]) -> T:
        try:
            return await super()._outcome(work)
        except Refusal:
            self._hung.cut(self._timeout)
            raise

    def close(self) -> None:
        super().close()
        # The process could not exit while a thread waits.
        self._hung.cut(0)

    def insert(self, table: Table) -> postgresql.Insert:
        return postgresql.insert(table)

    def _commit(self, rows: list[JournalRow], jobs: list[Job[Any]]) -> tuple[Conflicts, list[Any]]:
        statement = _APPEND + (
            "SELECT * FROM unnest(%b::bigint[], %b::integer[], %b::bytea[], %b::boolean[], "
            "%b::bigint[]) ON CONFLICT DO NOTHING RETURNING table_number"
        )
        # In key order, so that two nodes appending to the same tables cannot deadlock.
        columns = tuple(map(list, zip(*sorted(rows), strict=True)))
        with self._autocommit.connect() as connection:
            won = connection.exec_driver_sql(statement, columns).scalars().all()
        return {row[0] for row in rows}.difference(won), []


def open_database(settings: Settings) -> Database:
    url = engines.parse_url(settings.database_url)
    kind = Sqlite if url.drivername == "sqlite" else Postgres
    try:
        return kind(url, settings.store_timeout_ms)
    except _FAULTS as error:
        cause = _cause(error)
        for secret in filter(None, (url.password, url.query.get("password"))):
            cause = cause.replace(str(secret), "***")
        raise StartError(f"cannot open the database {engines.describe(url)}: {cause}") from None


@cache
def _append_rows(count: int) -> str:
    return _APPEND + "VALUES " + ",".join(["(?,?,?,?,?)"] * count)


def _unavailable(error: Exception) -> Refusal:
    return unavailable("database", "the database is unavailable; try again", _cause(error))


def _cause(error: BaseException | None) -> str:
    original = error.orig if isinstance(error, DBAPIError) else error
    return str(original).partition("\n")[0] or "it did not answer in time"
