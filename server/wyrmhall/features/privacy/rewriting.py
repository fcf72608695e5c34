"""Gives a user another name in one table's rows."""

from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, delete, select, update

from wyrmhall.clock import MINUTE_MS
from wyrmhall.features.privacy.journals import renamed
from wyrmhall.match.games import rules_for
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import journal, seats, tables
from wyrmhall_protocol.entries import digest

SETTLE_MS = 10 * MINUTE_MS
"""How long a closed table's journal stays as it is, so that its players can check its digest."""


def lock_tables(connection: Connection, numbers: Collection[int]) -> list[Row[Any]]:
    query = select(*tables.c["number", "id", "key", "listing", "wake_at", "game", "rules"])
    in_order = query.where(tables.c.number.in_(numbers)).order_by(tables.c.number)
    return list(connection.execute(in_order.with_for_update()))


def rename_in_listing(connection: Connection, table: Row[Any], names: dict[str, str]) -> None:
    listing = decode_listing(table.listing)
    for seat in listing["seats"].values():
        seat["name"] = names.get(seat.get("user", ""), seat["name"])
    for caster in listing.get("casters", ()):
        caster["name"] = names.get(caster["id"], caster["name"])
    if (encoded := msgspec.json.encode(listing)) != table.listing:
        _change(connection, table, listing=encoded)


def drop_rows_of(connection: Connection, table: Row[Any], user: str) -> None:
    """Remove a deleted user's key, and the seat that the table stored again while it was open."""
    own_seat = (seats.c.table_number == table.number, seats.c.user_id == user)
    connection.execute(delete(seats).where(*own_seat))
    if table.key is not None and table.key.startswith(f"{user}:"):
        _change(connection, table, key=None)


class Rewrite:
    """A table's journal with the new name. Nothing is changed until it is stored."""

    def __init__(self, connection: Connection, table: Row[Any], user: str, name: str) -> None:
        self._table = table
        query = select(journal.c.entry).where(journal.c.table_number == table.number)
        stored = connection.scalars(query.order_by(journal.c.seq)).all()
        game = rules_for(table.game, abs(table.rules))
        self._entries = [renamed(entry, user, name, game) for entry in stored]
        self.changed = [seq for seq, old in enumerate(stored, 1) if old != self._entries[seq - 1]]

    def settled_at(self) -> int:
        """When a closed table's journal may be changed."""
        try:
            ended_at: int = msgspec.json.decode(self._entries[-1])["at"]
        except (ValueError, KeyError, TypeError):
            # The entry is damaged, so nobody is checking this match.
            return 0
        return ended_at + decode_listing(self._table.listing).get("delay_ms", 0) + SETTLE_MS

    def store(self, connection: Connection) -> None:
        """The old digest is not kept: with it, anyone could test guesses at the old name."""
        if not self.changed:
            return
        own = journal.c.table_number == self._table.number
        for seq in self.changed:
            entry = update(journal).where(own, journal.c.seq == seq)
            connection.execute(entry.values(entry=self._entries[seq - 1]))
        # A plug-in's checksums cover its views, which may have shown words from a loadout.
        checked = update(journal).where(own, journal.c.checksum.is_not(None))
        connection.execute(checked.values(checksum=None))
        stored = select(tables.c.listing).where(tables.c.number == self._table.number)
        listing = decode_listing(connection.execute(stored).scalar_one())
        listing["result"]["digest"] = digest(map(msgspec.Raw, self._entries))
        listing["name_erased"] = True
        _change(connection, self._table, listing=msgspec.json.encode(listing))


def _change(connection: Connection, table: Row[Any], **values: Any) -> None:
    connection.execute(update(tables).where(tables.c.number == table.number).values(values))
