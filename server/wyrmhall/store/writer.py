"""Group commit: whatever arrives between two commits is stored by the second."""

import asyncio
from typing import Any, TypeVar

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
        self._next_at = 0.0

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
            if (wait := self._next_at - self._loop.time()) > 0:
                await asyncio.sleep(wait)
            self._next_at = self._loop.time() + self._spacing
            await self._commit_batch()
        self._committing = None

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
