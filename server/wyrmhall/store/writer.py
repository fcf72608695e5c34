"""Group commit: whatever arrives between two commits is stored by the second."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from wyrmhall.background import settle
from wyrmhall.store.database import Database, Job, Lost, Row

T = TypeVar("T")


class Writer:
    def __init__(self, database: Database, spacing_ms: int) -> None:
        self._database = database
        self._spacing = spacing_ms / 1000
        self._loop = asyncio.get_running_loop()
        self._rows: list[Row] = []
        self._appended: asyncio.Future[Lost | None] = self._loop.create_future()
        self._jobs: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._pause: asyncio.Future[None] | None = None
        """Done when the next commit may start."""
        self._gathered: list[Callable[[], None]] | None = None
        """Whom to wake when the pause ends; `None` outside a pause."""

    def gather(self, wake: Callable[[], None]) -> None:
        """Call `wake` as late as lets the task that it wakes have a row in the next commit.

        The row would wait until then anyway, and work that is done in one run costs less: the
        processor's caches stay warm.
        """
        if self._gathered is None:
            wake()
        else:
            self._gathered.append(wake)

    def append(self, row: Row) -> asyncio.Future[Lost | None]:
        """Store a journal row. The result is `None` when the commit's outcome is unknown.

        Every row of a commit shares the future, so it must not be cancelled. A table has at
        most one row waiting, which bounds the batch.
        """
        self._rows.append(row)
        if self._committing is None:
            self._committing = self._loop.create_task(self._commit_all())
        return self._appended

    async def write(self, job: Job[T]) -> T:
        """Run a job as a transaction."""
        if not self._database.groups_writes:
            return await self._database.transact(job)
        done: asyncio.Future[T] = self._loop.create_future()
        self._jobs.append((job, done))
        if self._committing is None:
            self._committing = self._loop.create_task(self._commit_all())
        return await done

    async def drain(self) -> None:
        if self._committing is not None:
            await self._committing

    async def _commit_all(self) -> None:
        while self._rows or self._jobs:
            # A commit costs far more than a row, so a short wait under load pays for itself.
            if self._pause is not None:
                await self._pause
            if self._spacing:
                self._pause, self._gathered = self._loop.create_future(), []
                self._loop.call_later(self._spacing, self._end_pause, self._pause)
            await self._commit_batch()
        self._committing = None

    def _end_pause(self, pause: asyncio.Future[None]) -> None:
        gathered, self._gathered = self._gathered, None
        for wake in gathered or ():
            wake()
        # The woken tasks run first, and so have their rows in the commit.
        self._loop.call_soon(settle(pause), None)

    async def _commit_batch(self) -> None:
        rows, jobs, appended = self._rows, self._jobs, self._appended
        self._rows, self._jobs, self._appended = [], [], self._loop.create_future()
        lost: Lost | None
        try:
            lost, results = await self._database.commit(rows, [job for job, _ in jobs])
        except Exception as error:
            lost, results = None, [error] * len(jobs)
        appended.set_result(lost)
        for (_, done), result in zip(jobs, results, strict=True):
            if done.cancelled():
                continue
            if isinstance(result, Exception):
                done.set_exception(result)
            else:
                done.set_result(result)
