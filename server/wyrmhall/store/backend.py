"""What both databases share: work runs off the event loop, and a failure becomes `unavailable`."""

import asyncio
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from wyrmhall import metrics
from wyrmhall.store.commit_thread import CommitThread
from wyrmhall.store.failures import Condition, Failure, original
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")
Job = Callable[[Connection], T]
JournalRow = tuple[int, int, bytes, bool, int | None]
"""The table's number, the seq, the entry, whether it changes the index, and its checksum."""
Conflicts = set[int]
"""The numbers of the tables whose row was not stored, because their seq was already taken."""

APPEND = "INSERT INTO journal (table_number, seq, entry, marked, checksum) VALUES "


class Database(ABC):
    """A job is a function of a connection. It runs on another thread."""

    path: Path | None = None
    groups_writes = False
    """Whether other writes wait for the journal's next commit and share it."""
    errors: ClassVar[tuple[type[Exception], ...]] = (SQLAlchemyError, sqlite3.Error, TimeoutError)
    """What the database raises. Any other exception is a job's own, and is passed on as it is."""

    def __init__(self, threads: int, timeout_ms: int) -> None:
        self.condition = Condition()
        self._writes = 0
        self._pool = ThreadPoolExecutor(threads, "store")
        self._timeout = timeout_ms / 1000
        self._commit_thread = CommitThread(self._timeout)

    @abstractmethod
    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that has this database's `on_conflict_*` methods."""

    @abstractmethod
    def _run(self, job: Job[T], *, commit: bool) -> T:
        """Run a job on a pooled connection."""

    @abstractmethod
    def _commit(
        self, rows: list[JournalRow], jobs: list[Job[Any]]
    ) -> tuple[Conflicts, list[Any]]: ...

    @abstractmethod
    def _classify(self, error: BaseException) -> Failure:
        """What an error of the driver means."""

    async def read(self, job: Job[T]) -> T:
        try:
            return await self._pooled(partial(self._run, job, commit=False))
        except self.errors as error:
            raise self._refusal(error, all_writes=False) from error

    async def transact(self, job: Job[T]) -> T:
        """Run a job in a transaction of its own, on a database that has several writers."""
        return await self._written(self._pooled(partial(self._run, job, commit=True)))

    async def commit(
        self, rows: list[JournalRow], jobs: list[Job[Any]]
    ) -> tuple[Conflicts, list[Any]]:
        """Append the rows and run the jobs. A job's result is its value or its exception."""
        began = time.monotonic()
        try:
            return await self._written(self._commit_thread.run(partial(self._commit, rows, jobs)))
        finally:
            metrics.COMMIT_SECONDS.observe(time.monotonic() - began)

    async def _pooled(self, work: Callable[[], T]) -> T:
        async with asyncio.timeout(self._timeout):
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)

    async def _written(self, work: Awaitable[T]) -> T:
        before = self._writes
        try:
            result = await work
        except self.errors as error:
            # It is no outage if others have written meanwhile, as just after one has ended.
            raise self._refusal(error, all_writes=self._writes == before) from error
        self._writes += 1
        if self.condition.outages:
            self.condition.recovered("writes")
        return result

    def _failure(self, error: BaseException) -> Failure:
        if isinstance(error, TimeoutError | PoolTimeoutError):
            return Failure.OUTAGE
        return self._classify(original(error))

    def _refusal(self, error: Exception, *, all_writes: bool) -> Refusal:
        return self.condition.refusal(self._failure(error), error, all_writes=all_writes)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._commit_thread.stop(wait=False)
