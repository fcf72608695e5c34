"""Removes a table's chat some time after the table has closed.

The first line sets the timer, which then looks at the table. So a silent table costs nothing, and
it also works for a table that a node of 0.1.0 closes, which publishes no event.
"""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, delete, func, select

from wyrmhall.clock import Clock
from wyrmhall.features.chat.schema import chats, lines
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.tables.schema import journal, tables
from wyrmhall_protocol.entries import decode_entry
from wyrmhall_protocol.fields import DAY_MS

KEPT_MS = 7 * DAY_MS
"""How long chat is kept after its table has closed. A later line is kept as long itself."""

_TIMER = "chat.expire"


@dataclass(frozen=True, slots=True)
class ChatExpiry:
    clock: Clock
    timers: Timers

    def timer(self) -> Timer:
        return Timer(_TIMER, self._run)

    def start(self, connection: Connection, table: str, since: int) -> None:
        self.timers.set(connection, _TIMER, table, since + KEPT_MS)

    async def _run(self, table: str) -> Effect:
        return partial(self._expire, table=table, now=self.clock.now())

    def _expire(self, connection: Connection, table: str, now: int) -> None:
        closed_at = _closed_at(connection, table)
        if closed_at is None or closed_at > now - KEPT_MS:
            self.start(connection, table, closed_at or now)
            return
        chat, here = chats.c.table_id == table, lines.c.table_id == table
        connection.execute(select(chats).where(chat).with_for_update()).close()
        connection.execute(delete(lines).where(here, lines.c.said_at <= now - KEPT_MS))
        if (oldest := connection.scalar(select(func.min(lines.c.said_at)).where(here))) is None:
            connection.execute(delete(chats).where(chat))
        else:
            self.start(connection, table, oldest)


def _closed_at(connection: Connection, table: str) -> int | None:
    closed = select(tables.c.number).where(tables.c.id == table, tables.c.wake_at.is_(None))
    entries = select(journal.c.entry).where(journal.c.table_number == closed.scalar_subquery())
    last = connection.scalar(entries.order_by(journal.c.seq.desc()).limit(1))
    return None if last is None else decode_entry(last).at
