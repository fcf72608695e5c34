"""Finding tables through their index, without loading them."""

from collections.abc import Sequence
from typing import cast

import msgspec
from sqlalchemy import Connection, Select, bindparam, desc, select, true, union_all

from wyrmhall.store.store import Store
from wyrmhall.tables.index import StoredListing, Turn, decode_turns
from wyrmhall.tables.orders import no_such_table
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.topics.lobby import OpenTurn, OwnListing

SEATS_WITH_TABLES = seats.join(tables, tables.c.number == seats.c.table_number)

_UNFINISHED = (
    select(tables.c.id)
    .select_from(SEATS_WITH_TABLES)
    .where(seats.c.user_id == bindparam("user"), seats.c.active == true())
    .order_by(seats.c.table_number)
)


class Listings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, table: str) -> Listing:
        found = await self._store.fetch_value(select(tables.c.listing).where(tables.c.id == table))
        if found is None:
            raise no_such_table(table)
        return decode_listing(found)

    async def page(
        self,
        statuses: Sequence[str],
        limit: int,
        *,
        game: str | None = None,
        after: int | None = None,
        private: bool = False,
    ) -> tuple[list[Listing], int | None]:
        """Tables, newest first, and the `after` of the next page if there is one."""
        # An index is in order only within one status and privacy, so each is read separately.
        runs = [
            _newest(status, hidden, game, after).limit(limit + 1).subquery()
            for status in statuses
            for hidden in ((False, True) if private else (False,))
        ]
        merged = union_all(*map(select, runs)).order_by(desc("number")).limit(limit + 1)
        rows = await self._store.fetch_rows(merged)
        cursor = rows[limit - 1].number if len(rows) > limit else None
        return [decode_listing(row.listing) for row in rows[:limit]], cursor

    async def own(self, user: str, limit: int) -> list[OwnListing]:
        """A user's unfinished tables, newest first."""
        newest = _UNFINISHED.order_by(None).order_by(seats.c.table_number.desc()).limit(limit)
        query = newest.with_only_columns(tables.c.listing, tables.c.turns, seats.c.seat)
        rows = await self._store.fetch_rows(query.params(user=user))
        return [_own_listing(row.listing, row.turns, row.seat) for row in rows]

    async def unfinished(self, user: str) -> list[str]:
        return await self._store.read(lambda connection: unfinished_tables(connection, user))


def _own_listing(data: bytes, turns_data: bytes | None, seat: int | None) -> OwnListing:
    listing, turns = cast(OwnListing, decode_listing(data)), decode_turns(turns_data)
    # A host who does not play is a spectator, from whom a delay hides whose turn it is.
    if turns and turns.open and (seat is not None or "delay_ms" not in listing):
        listing["turns"] = [_open_turn(turn) for turn in turns.open]
    return listing


def _open_turn(turn: Turn) -> OpenTurn:
    if turn.ends_at is None:
        return OpenTurn(seat=turn.seat)
    return OpenTurn(seat=turn.seat, until=turn.ends_at)


def _newest(status: str, private: bool, game: str | None, after: int | None) -> Select[int, bytes]:
    query = select(tables.c.number, tables.c.listing).where(tables.c.status == status)
    if after is not None:
        query = query.where(tables.c.number < after)
    if game is not None:
        query = query.where(tables.c.private == private)
    # Only the right index can give this order. PostgreSQL would see through `=`, and might then
    # walk all tables by number, in the hope that those it wants are evenly spread.
    first, value = (tables.c.private, private) if game is None else (tables.c.game, game)
    return query.where(first.in_([value, value])).order_by(first.desc(), tables.c.number.desc())


def unfinished_tables(connection: Connection, user: str) -> list[str]:
    return list(connection.scalars(_UNFINISHED, {"user": user}))


def removed_users(connection: Connection, ids: Sequence[str]) -> list[tuple[str, str]]:
    """Pairs of one of these waiting tables and a user whom its host has removed."""
    rows = connection.execute(select(tables.c.id, tables.c.listing).where(tables.c.id.in_(ids)))
    stored: dict[str, StoredListing] = {row.id: msgspec.json.decode(row.listing) for row in rows}
    return [(table, user) for table, each in stored.items() for user in each.get("removed", ())]


def decode_listing(data: bytes) -> Listing:
    listing: StoredListing = msgspec.json.decode(data)
    listing.pop("removed", None)
    return listing
