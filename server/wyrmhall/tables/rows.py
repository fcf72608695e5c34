"""Tables in the store: making one, its journal, and keeping its index."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import (
    ColumnExpressionArgument,
    Connection,
    bindparam,
    delete,
    exists,
    insert,
    select,
    true,
    update,
)

from wyrmhall.store.events import Events
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.scheduler import Work
from wyrmhall.store.store import Store
from wyrmhall.tables.casters import kept_from_playing
from wyrmhall.tables.events import TurnsChanged
from wyrmhall.tables.index import TableIndex, Turns, Wake, WakeAt, decode_turns
from wyrmhall.tables.invited import InvitedChanged, invited_to
from wyrmhall.tables.schema import UNSETTLED, journal, seats, tables
from wyrmhall.tables.standing_rows import StandingRows
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.documents import User

_WAKE_COLUMN: dict[WakeAt, int | None] = {Wake.NEVER: None, Wake.ALWAYS: 0}
_WAKE_STATES = {column: state for state, column in _WAKE_COLUMN.items()}

_LOAD_TABLE = select(
    *tables.c["id", "game", "rules", "secret", "invite", "number", "indexed_seq", "wake_at"],
    *tables.c["turns", "key"],
    (tables.c.settled_seq == tables.c.indexed_seq).label("settled"),
).where(tables.c.id == bindparam("table"))
_LOAD_ENTRIES = (
    select(journal.c.entry, journal.c.checksum)
    .where(journal.c.table_number == bindparam("n"))
    .order_by(journal.c.seq)
)
_INSERT_ENTRIES = Prepared(insert(journal))
_INSERT_SEATS = Prepared(insert(seats))
_DELETE_SEATS = Prepared(delete(seats).where(seats.c.table_number == bindparam("n")))
_UPDATE_OPEN_TABLE = Prepared(
    update(tables).where(
        tables.c.number == bindparam("n"),
        tables.c.indexed_seq <= bindparam("seq"),
        tables.c.wake_at.is_not(None),
    )
)


@dataclass(slots=True)
class StoredTable:
    id: str
    game: str
    rules: int
    secret: str
    invite: str | None
    entries: list[bytes]
    number: int = 0
    """The journal's key for the table, which the store gives out."""
    indexed_seq: int = 0
    wake_at: WakeAt = Wake.NEVER
    checksum: int | None = None
    """The last entry's."""
    turns: Turns | None = None
    settled: bool = False
    key: str | None = None


class TableRows:
    def __init__(self, store: Store, events: Events) -> None:
        self._store = store
        self._events = events
        self.standing = StandingRows(store)
        self.append = store.commits.append
        self.wake_before_commit = store.commits.wake_before_commit
        self._insert_table = Prepared(
            store.insert(tables).on_conflict_do_nothing().returning(tables.c.number)
        )

    async def create(
        self,
        table: StoredTable,
        index: TableIndex,
        also: Callable[[Connection, str], None] | None = None,
        barred: bool = False,
    ) -> StoredTable:
        """Store a new table. If its `key` has been used, return that earlier table instead.

        `also` is called with a new table's id in the same transaction, and may refuse by raising.
        A `barred` table starts as `bar_older_nodes` would leave it.
        """
        row = _index_columns(index) | {
            "id": table.id,
            "game": table.game,
            "rules": -table.rules if barred else table.rules,
            "secret": table.secret,
            "invite": table.invite,
            "key": table.key,
        }

        def job(connection: Connection) -> StoredTable:
            number = self._insert_table.scalar(connection, row)
            if number is None:
                earlier = select(tables.c.id).where(tables.c.key == table.key)
                return _load(connection, connection.execute(earlier).scalar_one()) or table
            if also is not None:
                also(connection, table.id)
            entries = [
                {"table_number": number, "seq": seq, "entry": entry, "marked": False}
                for seq, entry in enumerate(table.entries, 1)
            ]
            _INSERT_ENTRIES.run(connection, entries)
            _insert_seats(connection, number, index)
            table.number, table.indexed_seq, table.wake_at = number, index.seq, index.wake_at
            return table

        return await self._store.write(job)

    async def load(self, table: str) -> StoredTable | None:
        return await self._store.read(lambda connection: _load(connection, table))

    async def with_key(self, key: str) -> StoredTable | None:
        table = await self._store.fetch_value(select(tables.c.id).where(tables.c.key == key))
        return await self.load(table) if table else None

    async def write_index(self, number: int, index: TableIndex) -> None:
        """Bring the index up to date. A table closes only once, and that publishes its event."""
        row = _index_columns(index) | {"n": number, "seq": index.seq}

        def job(connection: Connection) -> list[Work]:
            table = index.listing["id"]
            invited = invited_to(connection, table) if index.reserves else []
            if not _UPDATE_OPEN_TABLE.run(connection, [row]):
                return []
            if invited != index.listing.get("invited", []):
                self._events.emit(connection, InvitedChanged(table))
            _DELETE_SEATS.run(connection, [{"n": number}])
            _insert_seats(connection, number, index)
            news = [_write_turns(connection, number, index), index.closed]
            return [w for event in news if event for w in self._events.publish(connection, event)]

        await self._events.deliver(await self._store.write(job))

    async def unsettle(self, number: int) -> None:
        await self._store.execute(
            update(tables).where(tables.c.number == number).values(settled_seq=0)
        )

    async def bar_older_nodes(self, number: int) -> None:
        """Do this before storing an entry that 0.1.0 cannot read.

        Such a node aborts a match with an unknown entry, but leaves one alone whose rules it
        lacks. So the row's version of the rules is made negative. The journal has the true one.
        """
        unbarred = update(tables).where(tables.c.number == number, tables.c.rules > 0)
        await self._store.execute(unbarred.values(rules=-tables.c.rules))

    async def current_users(self, ids: Iterable[str]) -> dict[str, User]:
        return await self._store.read(lambda connection: current_users(connection, list(ids)))

    async def kept_from_playing(self, casters: Sequence[str], players: Sequence[str]) -> list[str]:
        """The ids, as they were given, of the players who are the same person as a caster."""

        def job(connection: Connection) -> list[str]:
            return [each for each in players if kept_from_playing(connection, casters, [each])]

        return await self._store.read(job) if casters and players else []

    async def stop_clocks(self, table: str, player: str | None = None) -> None:
        """Mark a sleeping table as interrupted, because we are turning its players away.

        With a `player`, this does nothing unless they have a seat there.
        """
        wanted = [tables.c.id == table, tables.c.wake_at > 0]
        if player is not None:
            wanted.append(
                exists().where(
                    seats.c.table_number == tables.c.number,
                    seats.c.user_id == player,
                    seats.c.seat.is_not(None),
                )
            )
        await self._store.execute(update(tables).where(*wanted).values(wake_at=0))

    async def due(self, now: int) -> list[tuple[str, str, int]]:
        """The id, game and rules version of each table that needs a node now."""
        return await self._find(tables.c.wake_at <= now)

    async def unsettled(self, now: int) -> list[tuple[str, str, int]]:
        """The other tables that are not asleep. Any that no node has was left by a fault."""
        return await self._find(*_not_due(now))

    async def behind(self, now: int) -> list[tuple[str, str, int]]:
        """Those of them whose listing is out of date."""
        unindexed = exists().where(
            journal.c.table_number == tables.c.number,
            journal.c.marked == true(),
            journal.c.seq > tables.c.indexed_seq,
        )
        return await self._find(*_not_due(now), unindexed)

    async def _find(self, *which: ColumnExpressionArgument[bool]) -> list[tuple[str, str, int]]:
        query = select(*tables.c["id", "game", "rules"]).where(*which)
        return [(row.id, row.game, abs(row.rules)) for row in await self._store.fetch_rows(query)]


def _not_due(now: int) -> list[ColumnExpressionArgument[bool]]:
    # The sum keeps the database from using the index of all open tables.
    return [UNSETTLED, tables.c.wake_at + 0 > now]


def _load(connection: Connection, table: str) -> StoredTable | None:
    row = connection.execute(_LOAD_TABLE, {"table": table}).first()
    if row is None:
        return None
    stored = connection.execute(_LOAD_ENTRIES, {"n": row.number}).all()
    columns = row._asdict()
    columns["rules"] = abs(row.rules)
    columns["wake_at"] = _WAKE_STATES.get(row.wake_at, row.wake_at)
    columns["turns"] = decode_turns(row.turns)
    return StoredTable(
        **columns, entries=[each[0] for each in stored], checksum=stored[-1].checksum
    )


def _index_columns(index: TableIndex) -> dict[str, Any]:
    return {
        "status": index.listing["status"],
        "listing": msgspec.json.encode(index.listing),
        "private": not index.listed or "private" in index.listing,
        "indexed_seq": index.seq,
        "settled_seq": index.seq if index.settled else 0,
        "wake_at": _WAKE_COLUMN.get(index.wake_at, index.wake_at),
    }


def _write_turns(connection: Connection, number: int, index: TableIndex) -> TurnsChanged | None:
    if index.turns is None:
        return None
    turns = msgspec.json.encode(index.turns)
    changed = update(tables).where(
        tables.c.number == number, tables.c.turns.is_distinct_from(turns)
    )
    if connection.execute(changed.values(turns=turns)).rowcount:
        return TurnsChanged(index.listing["id"], index.turns.ended_for, index.turns.first)
    # What is kept about its earlier turns can go now.
    return TurnsChanged(index.listing["id"]) if index.closed else None


def _insert_seats(connection: Connection, number: int, index: TableIndex) -> None:
    shared = {"table_number": number, "ended_at": index.closed.ended_at if index.closed else None}
    rows = [
        {**shared, "user_id": user, "seat": seat, "active": user in index.active}
        for user, seat in index.members.items()
    ]
    if rows:
        _INSERT_SEATS.run(connection, rows)
