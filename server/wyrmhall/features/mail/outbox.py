"""Sends letters from stored work, and tries each a limited number of times."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from prometheus_client import Counter
from sqlalchemy import Connection, delete, select, update

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.features.mail.letters import Letter
from wyrmhall.features.mail.rows import outbox
from wyrmhall.features.mail.smtp import NotSent, Smtp
from wyrmhall.store.backend import Job
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.trouble import Repeats

PAUSES_MS = [minutes * MINUTE_MS for minutes in (1, 2, 5, 10, 20, 40, 80, 160)]
"""From the start of each attempt to the next. The first is longer than an attempt may take."""
_CONNECTIONS = 4

_LETTERS = Counter("wyrmhall_mail", "Attempts to send an e-mail", ["outcome"])
_SENT, _FAILED, _ABANDONED = map(_LETTERS.labels, ("sent", "failed", "abandoned"))

log = logging.getLogger(__name__)
log.addFilter(Repeats())


@dataclass(frozen=True, slots=True)
class Draft:
    letter: Letter
    record: Job[bool]
    """Committed just before the letter goes. If it returns false, the letter is void."""
    take_back: Effect = None
    """Undoes `record` if the server refuses. A letter that has this is never resent in doubt."""


Compose = Callable[[str], Awaitable[Draft | None]]
"""Writes the letter with this id afresh for each attempt, unless it is no longer wanted."""


class Outbox:
    """The letters of one kind. Each kind has a timer of its own, so none waits for another."""

    def __init__(
        self, name: str, compose: Compose, clock: Clock, store: Store, timers: Timers, smtp: Smtp
    ) -> None:
        self.timer = Timer(name, self._attempt)
        self._compose = compose
        self._clock = clock
        self._store = store
        self._timers = timers
        self._smtp = smtp
        self._connections = asyncio.Semaphore(_CONNECTIONS)

    def put(self, connection: Connection, letter: str, user: str) -> None:
        """If a letter with this id is waiting already, nothing changes."""
        now = self._clock.now()
        self._wake(connection, letter, now)
        row = self._store.insert(outbox).values(id=letter, user_id=user, attempts=0, next_at=now)
        connection.execute(row.on_conflict_do_nothing())

    async def _attempt(self, letter: str) -> Effect:
        async with self._connections:
            attempt = await self._store.write(partial(self._begin, letter))
            if attempt is not None and await self._send(letter, attempt):
                await self._store.write(partial(self._remove, letter))
        return None

    def _begin(self, letter: str, connection: Connection) -> int | None:
        """Schedule the next attempt first. That keeps other nodes off, and outlives a crash."""
        now, this = self._clock.now(), outbox.c.id == letter
        self._timers.cancel(connection, self.timer.name, letter)
        row = connection.execute(select(outbox).where(this).with_for_update()).first()
        if row is None:
            return None
        if row.next_at > now:
            self._wake(connection, letter, row.next_at)
            return None
        if row.attempts == len(PAUSES_MS):
            connection.execute(delete(outbox).where(this))
            return None
        attempt: int = row.attempts + 1
        next_at = now + PAUSES_MS[row.attempts]
        connection.execute(update(outbox).where(this).values(attempts=attempt, next_at=next_at))
        self._wake(connection, letter, next_at)
        return attempt

    async def _send(self, letter: str, attempt: int) -> bool:
        """Whether that was the end of it."""
        if (draft := await self._compose(letter)) is None:
            return True
        recorded = False

        async def go_ahead() -> bool:
            nonlocal recorded
            recorded = await self._store.write(draft.record)
            return recorded

        try:
            await self._smtp.send(draft.letter, go_ahead)
        except NotSent as failure:
            return await self._failed(draft, failure, recorded, attempt)
        _SENT.inc(recorded)
        return True

    async def _failed(self, draft: Draft, failure: NotSent, recorded: bool, attempt: int) -> bool:
        last = failure.final or attempt == len(PAUSES_MS)
        if failure.final and not recorded:
            # Or each new item would send another digest to a dead address.
            await self._store.write(draft.record)
        elif recorded and draft.take_back is not None and not failure.final:
            if failure.in_doubt:
                last = True
            else:
                await self._store.write(draft.take_back)
        if last:
            _ABANDONED.inc()
            log.warning("gave up on an e-mail through %s: %s", self._smtp.server, failure)
        else:
            _FAILED.inc()
            log.warning("an e-mail through %s will be tried again: %s", self._smtp.server, failure)
        return last

    def _wake(self, connection: Connection, letter: str, at: int) -> None:
        self._timers.set(connection, self.timer.name, letter, at)

    def _remove(self, letter: str, connection: Connection) -> None:
        self._timers.cancel(connection, self.timer.name, letter)
        connection.execute(delete(outbox).where(outbox.c.id == letter))
