"""Counts those of a user's unfinished tables that are at other people's expense."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select, true

from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES
from wyrmhall.tables.schema import journal, seats, tables
from wyrmhall.users.former_guests import guests_of
from wyrmhall_protocol.entries import Created, decode_entry

_members = seats.alias("members")
_FIRST_ENTRY = select(journal.c.entry).where(
    journal.c.table_number == tables.c.number, journal.c.seq == 1
)
_PEOPLE = select(func.count(_members.c.seat)).where(_members.c.table_number == tables.c.number)
_UNFINISHED = (
    select(_FIRST_ENTRY.label("first"), tables.c.status, _PEOPLE.label("people"))
    .select_from(SEATS_WITH_TABLES)
    .where(seats.c.user_id == bindparam("user"), seats.c.active == true())
)


class _OwnTable(NamedTuple):
    created: Created
    status: str
    people: int


async def open_seats_taken(store: Store, user: str) -> int:
    """At how many strangers' public tables the user sits and waits."""
    # The first entry has the id with which they were invited or made the table.
    own = {user, *await store.read(lambda connection: guests_of(connection, [user]))}
    return sum(
        status == "waiting"
        and created.creator not in (None, *own)
        and not created.private
        and all(each["id"] not in own for each in created.reserved.values())
        for created, status, _ in await _unfinished(store, user)
    )


async def bot_only_tables(store: Store, user: str) -> int:
    """How many tables the user hosts at which house bots are playing with no person."""
    own = await _unfinished(store, user)
    return sum(not people and status == "playing" for _, status, people in own)


async def _unfinished(store: Store, user: str) -> list[_OwnTable]:
    rows = await store.read(
        lambda connection: connection.execute(_UNFINISHED, {"user": user}).all()
    )
    return [
        _OwnTable(created, row.status, row.people)
        for row in rows
        if isinstance(created := decode_entry(row.first), Created)
    ]
