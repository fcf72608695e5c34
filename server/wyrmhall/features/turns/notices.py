"""Keeps the inboxes in step with a table's turns. It goes by the index, so any order will do."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Integer, Table, Text, delete

from wyrmhall.clock import Clock
from wyrmhall.features.turns.items import IndexedTable
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.index import Turn
from wyrmhall.users.inbox import Inbox, items
from wyrmhall_protocol.topics.inbox import ItemKind

WARNING_TIMER = "turns.warn"
"""A table has one, for its earliest warning."""

# The last turn for which each seat was alerted. An item that comes back, as after a pause, is read.
notices = Table(
    "turn_notices",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("turn", Integer, nullable=False),
    sqlite_with_rowid=False,
)


@dataclass(frozen=True, slots=True)
class TurnNotices:
    clock: Clock
    store: Store
    timers: Timers
    inbox: Inbox

    def update(
        self,
        connection: Connection,
        table_id: str,
        *,
        downtime: Mapping[int, int] | None = None,
        ended_without: Collection[int] = (),
    ) -> None:
        """A first warning needs the hall's `downtime` since each turn's `timed_at`."""
        now = self.clock.now()
        # The timer's row is also the lock under which a table's updates take turns.
        self.timers.set(connection, WARNING_TIMER, table_id, now)
        table = IndexedTable.read(connection, table_id).excusing(downtime or {})
        told = _alerted(connection, table_id)
        holding: list[tuple[Turn, ItemKind]] = [(turn, "your_turn") for turn in table.missed_turns]
        warnings_due: list[int] = []
        for turn, due_at in table.warnings(now):
            warned = told.get((turn.seat, "time_warning")) == turn.number
            if due_at <= now and (warned or turn.timed_at in (downtime or {})):
                holding.append((turn, "time_warning"))
            else:
                warnings_due.append(due_at)

        self.inbox.remove_where(
            connection,
            items.c.table_id == table_id,
            items.c.kind.in_(["your_turn", "time_warning"]),
            items.c.item_id.not_in([table.item_id(turn, kind) for turn, kind in holding]),
        )
        for turn, kind in holding:
            again = told.get((turn.seat, kind)) == turn.number
            if not again:
                self._note(connection, table_id, turn, kind)
            self.inbox.add(connection, table.users[turn.seat], table.item(turn, kind, now, again))
        for seat in sorted(table.users.keys() & ended_without):
            self.inbox.add(connection, table.users[seat], table.game_over(seat))

        if warnings_due:
            self.timers.set(connection, WARNING_TIMER, table_id, min(warnings_due))
        else:
            self.timers.cancel(connection, WARNING_TIMER, table_id)
        if table.over:
            connection.execute(delete(notices).where(notices.c.table_id == table_id))

    def _note(self, connection: Connection, table_id: str, turn: Turn, kind: ItemKind) -> None:
        row = self.store.insert(notices).values(
            table_id=table_id, seat=turn.seat, kind=kind, turn=turn.number
        )
        key = ["table_id", "seat", "kind"]
        connection.execute(
            row.on_conflict_do_update(index_elements=key, set_={"turn": turn.number})
        )


def _alerted(connection: Connection, table_id: str) -> dict[tuple[int, str], int]:
    rows = connection.execute(notices.select().where(notices.c.table_id == table_id))
    return {(row.seat, row.kind): row.turn for row in rows}
