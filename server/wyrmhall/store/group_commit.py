"""Group commit: all writes that arrive between two commits are stored by the second."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from wyrmhall.callbacks import settle
from wyrmhall.store.commit_pace import CommitPace
from wyrmhall.store.database import Conflicts, Database, Job, JournalRow

T = TypeVar("T")


class GroupCommit:
    def __init__(self, database: Database, pace: CommitPace) -> None:
        self._database = database
        self._pace = pace
        self._loop = asyncio.get_running_loop()
        self._rows: list[JournalRow] = []
        self._appended: asyncio.Future[Conflicts | None] = self._loop.create_future()
        self._jobs: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self.count = 0
        """How many commits have succeeded."""
        self._committing: asyncio.Task[None] | None = None
        self._pause: asyncio.Future[None] | None = None
        """Done when the next commit may start."""
        self._to_wake: list[Callable[[], None]] | None = None
        """The callbacks to run when the pause ends. It is `None` outside a pause."""

    def wake_before_commit(self, wake: Callable[[], None]) -> None:
        """Wake a task just before the next commit, so that its row joins that batch.

        The row would wait for that commit anyway. Tasks that run back to back cost less, because
        the processor's caches stay warm.
        """
        if self._to_wake is None:
            wake()
        else:
            self._to_wake.append(wake)

    def append(self, row: JournalRow) -> asyncio.Future[Conflicts | None]:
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
            if self._pause is not None:
                await self._pause
            self._pace.count(len(self._rows) + len(self._jobs), self._loop.time())
            if seconds := self._pace.pause:
                self._pause, self._to_wake = self._loop.create_future(), []
                self._loop.call_later(seconds, self._end_pause, self._pause)
            await self._commit_batch()
        self._committing = None

    def _end_pause(self, pause: asyncio.Future[None]) -> None:
        to_wake, self._to_wake = self._to_wake, None
        for wake in to_wake or ():
            wake()
        # Scheduled after the woken tasks, so that their rows are in the commit.
        self._loop.call_soon(settle(pause), None)

    async def _commit_batch(self) -> None:
        rows, jobs, appended = self._rows, self._jobs, self._appended
        self._rows, self._jobs, self._appended = [], [], self._loop.create_future()
        conflicts: Conflicts | None
        try:
            conflicts, results = await self._database.commit(rows, [job for job, _ in jobs])
        except Exception as error:
            conflicts, results = None, [error] * len(jobs)
        else:
            self.count += 1
        appended.set_result(conflicts)
        for (_, done), result in zip(jobs, results, strict=True):
            if done.cancelled():
                continue
            if isinstance(result, Exception):
                done.set_exception(result)
            else:
                done.set_result(result)
