"""Writes a user's data as one JSON file, a page of rows at a time."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Column, Row, Select, false, select, true, tuple_, union_all

from wyrmhall.store.schema import exported_columns, shown_columns
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import Account
from wyrmhall_protocol.topics.privacy import OwnMatch

PAGE_ROWS = 200

_encode = msgspec.json.encode


@dataclass(frozen=True, slots=True)
class DataFile:
    """The file is a `UserData`, with one match or record on each line."""

    store: Store

    async def chunks(
        self, account: Account, bots: Sequence[Account], now: int
    ) -> AsyncIterator[bytes]:
        yield _open_object({"format": "wyrmhall-data", "version": 1, "made_at": now})
        yield b'"account":'
        async for chunk in self._account(account):
            yield chunk
        yield b',\n"bot_accounts":['
        for number, bot in enumerate(bots):
            yield b",\n" if number else b"\n"
            async for chunk in self._account(bot):
                yield chunk
        yield b"]}\n"

    async def _account(self, account: Account) -> AsyncIterator[bytes]:
        user = account.user["id"]
        times = {"created_at": account.created_at, "seen_at": account.seen_at}
        yield _open_object({"user": account.user, **times, "banned": account.banned})
        async for chunk in _list("matches", self._matches(user)):
            yield chunk
        yield b',\n"records":{'
        # The matches stand for `seats`, whose rows would show that a delayed table has ended.
        owned = [each for each in exported_columns().items() if each[0] != seats.name]
        for number, (name, columns) in enumerate(owned):
            yield b",\n" if number else b"\n"
            async for chunk in _list(name, self._records(columns, user)):
                yield chunk
        yield b"}}"

    async def _matches(self, user: str) -> AsyncIterator[Sequence[OwnMatch]]:
        after = 0
        while rows := await self.store.fetch_rows(_seats_after(user, after)):
            yield [_own_match(row) for row in rows]
            after = rows[-1].table_number

    async def _records(
        self, columns: Sequence[Column[str]], user: str
    ) -> AsyncIterator[Sequence[dict[str, Any]]]:
        """The rows of one table that have the user in any of these columns."""
        for number, column in enumerate(columns):
            not_yet_written = [earlier.is_distinct_from(user) for earlier in columns[:number]]
            key = [each for each in column.table.primary_key if each is not column] or [column]
            first = select(*shown_columns(column.table)).where(column == user, *not_yet_written)
            query = first = first.order_by(*key).limit(PAGE_ROWS)
            while rows := await self.store.fetch_rows(query):
                yield [_record(row) for row in rows]
                if len(rows) < PAGE_ROWS:
                    break
                query = first.where(tuple_(*key) > tuple(rows[-1]._mapping[each] for each in key))


def _seats_after(user: str, after: int) -> Select[Any]:
    later = select(*seats.c["table_number", "seat", "rating_change"]).where(
        seats.c.user_id == user, seats.c.table_number > after
    )
    # The index is in order only within the unfinished tables, and within the others.
    runs = [
        later.where(seats.c.active == active).order_by(seats.c.table_number).limit(PAGE_ROWS)
        for active in (true(), false())
    ]
    merged = union_all(*(select(run.subquery()) for run in runs))
    page = merged.order_by("table_number").limit(PAGE_ROWS).subquery()
    listing = select(tables.c.listing).where(tables.c.number == page.c.table_number)
    return select(page, listing.scalar_subquery().label("listing")).order_by(page.c.table_number)


def _own_match(row: Row[Any]) -> OwnMatch:
    match = OwnMatch(number=row.table_number, table=decode_listing(row.listing))
    if row.seat is not None:
        match["seat"] = row.seat
    if row.rating_change is not None:
        match["rating_change"] = row.rating_change
    return match


def _record(row: Row[Any]) -> dict[str, Any]:
    return {str(name): _readable(value) for name, value in row._asdict().items()}


def _readable(value: Any) -> Any:
    """Features keep JSON in binary columns. Any other bytes are written as Base64."""
    try:
        return msgspec.json.decode(value) if isinstance(value, bytes) else value
    except ValueError:
        return value


def _open_object(fields: Mapping[str, Any]) -> bytes:
    """The start of an object, to which more fields will be added."""
    return _encode(fields).removesuffix(b"}") + b",\n"


async def _list(name: str, pages: AsyncIterator[Sequence[Any]]) -> AsyncIterator[bytes]:
    yield _encode(name) + b":["
    separator = b"\n"
    async for page in pages:
        yield separator + b",\n".join(map(_encode, page))
        separator = b",\n"
    yield b"]"
