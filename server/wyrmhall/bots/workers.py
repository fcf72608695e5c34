"""Processes for work that would hold up the event loop: bots' thinking and whole replays."""

import asyncio
import itertools
import logging
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from prometheus_client import Counter

from wyrmhall import metrics, trouble
from wyrmhall.bots.effort import effort_for
from wyrmhall.bots.process import JobFailed, Reason, WorkerProcess
from wyrmhall.bots.schedule import MAX_STRIKES, MAX_WAITING, Job, Kind, Schedule
from wyrmhall.settings import Settings
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")

_LATEST_WEIGHT = 0.05
_SLOW = 0.1
"""A job that has used this part of its limit no longer keeps other jobs waiting."""

_FAILURES = Counter("wyrmhall_job_failures", "Failed bots, hints and replays", ["job", "reason"])
for _labels in itertools.product(get_args(Kind), get_args(Reason)):
    _FAILURES.labels(*_labels)

log = logging.getLogger(__name__)


class Workers:
    """Processes start when they are needed. A job that fails is logged and counted here."""

    def __init__(self, settings: Settings) -> None:
        self._count = settings.workers
        self._limit = settings.bot_limit_ms / 1000
        self._schedule = Schedule(settings.workers)
        self._idle: list[WorkerProcess] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._usual_seconds = 1.0
        """A moving average of the time that a move or a hint holds a worker."""

    @property
    def effort(self) -> float:
        """The share of its search that a hard bot would get now."""
        return effort_for((self._schedule.thinking + 1) / self._count, self._usual_seconds)

    @property
    def busy(self) -> bool:
        return self.effort < 1

    def run(
        self, kind: Kind, game: str, table: str, work: Callable[..., T], *arguments: Any
    ) -> asyncio.Future[T]:
        """The arguments are copied now. The future gives `JobFailed` if the work gave no value."""
        job = Job(kind, game, table, asyncio.get_running_loop().create_future())
        try:
            job.call = pickle.dumps((work, arguments))
        except Exception as error:
            _fail(job, JobFailed("raised", f"it cannot be pickled: {error!r}"))
            return job.outcome
        if self._schedule.add(job):
            job.outcome.add_done_callback(lambda _: self._schedule.withdraw(job))
            self._dispatch()
        else:
            _fail(job, JobFailed("busy", f"{MAX_WAITING[kind]} are waiting already"))
        return job.outcome

    def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        while self._idle:
            self._idle.pop().close()

    def _dispatch(self) -> None:
        while not self._closed and (job := self._schedule.start_next()):
            task = asyncio.create_task(self._run(job))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.remove)
        for job in self._schedule.take_hopeless():
            _fail(job, JobFailed("skipped", f"the last {MAX_STRIKES} hung or crashed"))

    async def _run(self, job: Job) -> None:
        time = asyncio.get_running_loop().time
        began, strike = time(), False

        def on_progress(used: float) -> None:
            if used >= self._limit * _SLOW:
                self._schedule.mark_slow(job, time() - began)
                self._dispatch()

        try:
            value = await self._in_a_process(job, on_progress)
            if not job.outcome.done():
                job.outcome.set_result(value)
        except JobFailed as failure:
            strike = failure.reason != "raised"
            _fail(job, failure)
        finally:
            self._schedule.finish(job, seconds := time() - began, strike=strike)
            if job.kind != "replay":
                self._usual_seconds += (seconds - self._usual_seconds) * _LATEST_WEIGHT
            self._dispatch()

    async def _in_a_process(self, job: Job, on_progress: Callable[[float], None]) -> Any:
        # A job without a place may well hang, so it leaves a process for each free place.
        kept = 0 if self._schedule.has_place(job) else self._schedule.free_places
        process = self._take_idle(kept) or WorkerProcess(self._limit)
        try:
            return await process.run(job.call, on_progress)
        finally:
            if process.alive and len(self._idle) <= self._count:
                self._idle.append(process)
            else:
                process.close()

    def _take_idle(self, kept: int) -> WorkerProcess | None:
        while len(self._idle) > kept:
            if (process := self._idle.pop()).alive:
                return process
            process.close()
        return None


def refusal_for(failure: JobFailed, message: str) -> Refusal:
    """What to tell a client who was waiting for the job."""
    if failure.reason == "busy":
        return trouble.unavailable("busy", "the node is busy; try again")
    return trouble.unavailable("worker", message)


def _fail(job: Job, failure: JobFailed) -> None:
    _FAILURES.labels(job.kind, failure.reason).inc()
    if failure.reason == "raised":
        metrics.RULE_ERRORS.inc()
    # Hangs take too long to flood the log, so each has a line.
    logger = log if failure.reason == "hung" else trouble.log
    logger.log(
        logging.WARNING if failure.reason == "busy" else logging.ERROR,
        "a %s failed at table %s of %s: %s",
        *(job.kind, job.table, job.game, failure),
        extra={"kind": f"{job.kind} {job.game} {failure.reason}"},
    )
    if not job.outcome.done():
        job.outcome.set_exception(failure)
