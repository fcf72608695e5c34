"""The store on SQLite."""

import asyncio
import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, Table, create_engine, event
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import SQLAlchemyError

from wyrmhall.settings import StartError
from wyrmhall.store import sqlite_files
from wyrmhall.store.backend import APPEND, Conflicts, Database, Job, JournalRow, T
from wyrmhall.store.failures import Failure, cause_of, original
from wyrmhall.store.integrity import DAMAGE_CODES, Patrol, fault_in_copy, primary_code
from wyrmhall.store.migrate import migrate_one_step, schema_of
from wyrmhall.store.prepared import driver
from wyrmhall.trouble import unavailable

_OLDEST_VERSION = (3, 35)
"""The first with RETURNING."""
_READ_THREADS = 2
_READ_CONNECTIONS = 8
"""Backups use the rest."""
_ROWS_PER_STATEMENT = 64
"""SQLite caches a statement for each row count, so the cache grows with the square of this."""

_OUTAGE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class _Writer(sqlite3.Connection):
    """Remembers its cursors. One that a job left half read would keep everyone from committing."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: list[sqlite3.Cursor] = []

    def cursor(self, *arguments: Any) -> Any:
        self._cursors.append(super().cursor(*arguments))
        return self._cursors[-1]

    def close_cursors(self) -> None:
        while self._cursors:
            self._cursors.pop().close()


class Sqlite(Database):
    """One connection does all the writing, and everything that is waiting shares one fsync."""

    path: Path
    groups_writes = True

    def __init__(self, url: URL, timeout_ms: int) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_VERSION:
            raise StartError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and Wyrmhall needs 3.35 or "
                "newer; upgrade it, or use PostgreSQL"
            )
        self.path = Path(str(url.database))
        with ExitStack() as opened:
            opened.callback(os.close, sqlite_files.claim(self.path))
            engine, self._readers = _engine(url, writer=True), _engine(url, writer=False)
            opened.callback(engine.dispose)
            self._writer = opened.enter_context(engine.connect())
            opened.callback(self._readers.dispose)
            self._raw: _Writer = driver(self._writer)
            # SQLAlchemy must always believe in a transaction, or an error would make it roll back.
            self._writer.begin()
            self._migrate()
            super().__init__(_READ_THREADS, timeout_ms)
            opened.callback(Patrol(self.path, self.condition.found_damage).stop)
            self._opened = opened.pop_all()

    def _migrate(self) -> None:
        """In one transaction, so that a failed upgrade leaves the store as it was."""
        self._raw.execute("BEGIN IMMEDIATE")
        if schema_of(self._writer) is None:
            sqlite_files.require_new_hall(self.path, "holds no hall")
        while migrate_one_step(self._writer):
            pass
        self._raw.execute("COMMIT")

    def insert(self, table: Table) -> sqlite.Insert:
        return sqlite.insert(table)

    def _run(self, job: Job[T], *, commit: bool) -> T:
        assert not commit, "writes join the journal's commits"
        with self._readers.connect() as connection:
            return job(connection)

    def _commit(self, rows: list[JournalRow], jobs: list[Job[Any]]) -> tuple[Conflicts, list[Any]]:
        if not jobs and len(rows) <= _ROWS_PER_STATEMENT:
            # The usual commit is one statement, which is a transaction by itself.
            with suppress(sqlite3.IntegrityError):
                self._insert_rows(rows)
                return set(), []
        try:
            self._raw.execute("BEGIN IMMEDIATE")
            conflicts = self._append(rows)
            results = []
            for job in jobs:
                results.append(self._attempt(job))
                if not self._raw.in_transaction:
                    return self._commit_without(len(results) - 1, results[-1], rows, jobs)
            self._raw.execute("COMMIT")
        except BaseException:
            self._raw.rollback()
            raise
        return conflicts, results

    def _commit_without(
        self, culprit: int, result: Any, rows: list[JournalRow], jobs: list[Job[Any]]
    ) -> tuple[Conflicts, list[Any]]:
        """Start again, after a job whose failure rolled back the whole transaction."""
        if not isinstance(result, Exception):
            raise sqlite3.ProgrammingError("a job ended the transaction that it shares")
        conflicts, results = self._commit(rows, jobs[:culprit] + jobs[culprit + 1 :])
        return conflicts, [*results[:culprit], result, *results[culprit:]]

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
        """A job's result or its exception. Only a failure of the storage fails the whole commit."""
        self._raw.execute("SAVEPOINT job")
        try:
            try:
                return job(self._writer)
            finally:
                self._raw.close_cursors()
        except Exception as error:
            if self._classify(original(error)) is not Failure.BUG:
                raise
            if self._raw.in_transaction:
                self._raw.execute("ROLLBACK TO job")
            if isinstance(error, SQLAlchemyError | sqlite3.Error):
                return self.condition.refusal(Failure.BUG, error, all_writes=False)
            # A future cannot hold a StopIteration.
            return RuntimeError(repr(error)) if isinstance(error, StopIteration) else error

    def _classify(self, error: BaseException) -> Failure:
        code = primary_code(error)
        if code in DAMAGE_CODES:
            return Failure.DAMAGE
        return Failure.OUTAGE if code in _OUTAGE_CODES else Failure.BUG

    async def backup(self, target: Path) -> None:
        """Copy the live store as it was at one moment, and check the copy."""

        def copy() -> str | None:
            with self._readers.connect() as source, closing(sqlite3.connect(target)) as copied:
                driver(source).backup(copied)
            return fault_in_copy(target, thorough=False)

        try:
            fault = await asyncio.to_thread(copy)
        except self.errors as error:
            if self._failure(error) is not Failure.DAMAGE:
                raise unavailable("database", f"the copy failed: {cause_of(error)}") from error
            fault = cause_of(error)
        if fault:
            # The copy is made page by page, so its faults are the store's.
            self.condition.found_damage(fault)
            raise unavailable("database", f"the store is damaged, and so was its copy: {fault}")

    def close(self) -> None:
        self._commit_thread.stop(wait=True)
        super().close()
        self._opened.close()


def _engine(url: URL, writer: bool) -> Engine:
    engine = create_engine(
        url,
        pool_size=1 if writer else _READ_CONNECTIONS,
        max_overflow=0,
        hide_parameters=True,
        connect_args={
            "cached_statements": 512,
            "factory": _Writer if writer else sqlite3.Connection,
        },
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # We begin transactions ourselves, since the driver would leave DDL outside them.
        connection.isolation_level = None
        # On macOS a plain fsync leaves the data in the drive's cache. Others ignore this.
        connection.execute("PRAGMA fullfsync = ON")
        if writer:
            connection.execute("PRAGMA journal_mode = WAL")
            # NORMAL can lose the last commits when the power fails.
            connection.execute("PRAGMA synchronous = FULL")
        else:
            connection.execute("PRAGMA query_only = ON")

    return engine


@cache
def _append_rows(count: int) -> str:
    return APPEND + ",".join(["(?,?,?,?,?)"] * count)
