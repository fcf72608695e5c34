"""Runs stored work on whichever node is alive. Events and timers are both built on it.

A row names a handler and a time. A node claims a row that is due by moving its time on to the next
retry, so a failure or a crash needs no further write. When the handler returns, the row is deleted
in the same transaction as the handler's effect.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Executable,
    Index,
    LargeBinary,
    Table,
    Text,
    bindparam,
    case,
    delete,
    exists,
    select,
    update,
)

from wyrmhall import metrics
from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.settings import StartError
from wyrmhall.store.database import Job
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall_protocol.errors import Refusal

RETRY_MS = 2_000
"""Attempt n is followed by the next after n squared times this, or `MAX_RETRY_MS` if less."""
MAX_RETRY_MS = 200_000
_BATCH = 16

Effect = Job[None] | None
"""What a handler changes in the store, which happens once. All else that it does may repeat."""

scheduled = Table(
    "scheduled",
    metadata,
    Column("handler", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("payload", LargeBinary, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("attempts", BigInteger, nullable=False),
    Index("ix_scheduled_handler", "handler", "due_at"),
)

log = logging.getLogger(__name__)


class Work(NamedTuple):
    """A row of `scheduled`."""

    handler: str
    key: str
    due_at: int
    payload: bytes = b""
    attempts: int = 0


class _Handler(NamedTuple):
    run: Callable[[Work], Awaitable[Effect]]
    every_ms: int | None


class Scheduler:
    def __init__(self, store: Store, clock: Clock, background: Background) -> None:
        self._store = store
        self._clock = clock
        self._background = background
        self._handlers: dict[str, _Handler] = {}
        self._draining: set[str] = set()
        self._unscheduled: list[str] = []
        """The repeating handlers whose first run this node has yet to store."""

    def register(
        self, name: str, run: Callable[[Work], Awaitable[Effect]], every_ms: int | None = None
    ) -> None:
        """A handler with `every_ms` keeps its one row for ever, and returns no `Effect`."""
        if name in self._handlers:
            raise StartError(f"two event handlers or timers are named {name!r}")
        self._handlers[name] = _Handler(run, every_ms)
        # A series that began at its first failure would show no increase for that one.
        metrics.HANDLER_FAILURES.labels(name)
        if every_ms is not None:
            self._unscheduled.append(name)

    def put(self, connection: Connection, work: Work) -> None:
        """Store work in the caller's transaction, replacing any of the same handler and key."""
        values = work._asdict()
        statement = self._store.insert(scheduled).values(values)
        connection.execute(
            statement.on_conflict_do_update(index_elements=["handler", "key"], set_=values)
        )

    async def run_due(self) -> None:
        """Start a task for each handler that has work due, so that none waits for another."""
        now = self._clock.now()
        if self._unscheduled:
            await self._store.write(lambda connection: self._schedule_repeats(connection, now))
            self._unscheduled = []
        for name in await self._handlers_due(now) - self._draining:
            self._draining.add(name)
            self._background.spawn(self._drain(name))

    async def _handlers_due(self, now: int) -> set[str]:
        """Rows of handlers that this node lacks are left for a newer one."""
        names = tuple(self._handlers)
        if not names:
            return set()
        query = _any_due(names)
        due = await self._store.read(lambda c: c.execute(query, {"now": now}).one())
        return set(compress(names, due))

    def _schedule_repeats(self, connection: Connection, now: int) -> None:
        for name in sorted(self._unscheduled):
            self.put(connection, Work(name, "", now))

    async def _drain(self, name: str) -> None:
        try:
            while claimed := await self._claim(name):
                await asyncio.gather(*map(self.run, claimed))
                if len(claimed) < _BATCH:
                    return
        finally:
            self._draining.remove(name)

    async def _claim(self, name: str) -> list[Work]:
        now, attempt = self._clock.now(), scheduled.c.attempts + 1
        due = (scheduled.c.handler == name, scheduled.c.due_at <= now)
        oldest = select(scheduled.c.key).where(*due).order_by(scheduled.c.due_at).limit(_BATCH)
        backoff = attempt * attempt * RETRY_MS
        retry = case((backoff < MAX_RETRY_MS, backoff), else_=MAX_RETRY_MS)
        wait: Any = self._handlers[name].every_ms or retry
        claim = (
            update(scheduled)
            .where(*due, scheduled.c.key.in_(oldest.with_for_update(skip_locked=True)))
            .values(due_at=now + wait, attempts=attempt)
            .returning(scheduled)
        )
        return await self._store.write(
            lambda connection: [Work(**row._asdict()) for row in connection.execute(claim)]
        )

    async def run(self, work: Work) -> None:
        """Run work that this node has claimed. If that fails, its row stays and comes due again."""
        handler = self._handlers[work.handler]
        try:
            effect = await handler.run(work)
            if handler.every_ms is None:
                await self._store.write(lambda connection: _finish(connection, work, effect))
        except Refusal as refusal:
            metrics.HANDLER_FAILURES.labels(work.handler).inc()
            log.warning("%s will be tried again: %s", work.handler, refusal)
        except Exception:
            metrics.HANDLER_FAILURES.labels(work.handler).inc()
            log.exception(
                "%s failed on attempt %d, and will be tried again", work.handler, work.attempts
            )


@cache
def _any_due(handlers: tuple[str, ...]) -> Executable:
    """Every tick runs it, and building it costs more than that."""
    due = exists().where(scheduled.c.due_at <= bindparam("now"))
    return select(*(due.where(scheduled.c.handler == name) for name in handlers))


def _finish(connection: Connection, work: Work, effect: Effect) -> None:
    # A different time means that another node has claimed the row since, or that it was set anew.
    claimed = delete(scheduled).where(
        scheduled.c.handler == work.handler,
        scheduled.c.key == work.key,
        scheduled.c.due_at == work.due_at,
    )
    if connection.execute(claimed).rowcount and effect is not None:
        effect(connection)
