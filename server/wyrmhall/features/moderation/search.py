"""Finds users by part of a name or by id, at a cost that does not grow with the store."""

from itertools import product
from typing import Any

from sqlalchemy import Column, Connection, Row, select

from wyrmhall.text import clean_line
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.names import name_key
from wyrmhall_protocol.topics.moderation import FoundUser, FoundUsers

MAX_FOUND = 50
RECENT_USERS = 2_000
"""No index finds the middle of a name, so that is looked for only among this many users."""
_SHORTEST_ID = 4
_CURLY = "\N{RIGHT SINGLE QUOTATION MARK}"


def search_users(connection: Connection, text: str) -> FoundUsers:
    typed = clean_line(text, "text")
    rows = []
    # A guest who chose no name is called after the start of their id.
    if len(id := typed.lower().removeprefix("guest ")) >= _SHORTEST_ID:
        rows += _starting_with(connection, users.c.id, id)
    if key := name_key(typed):
        # A phone types a curly apostrophe, and a name may have either kind.
        keys = sorted({key.replace(_CURLY, "'"), key.replace("'", _CURLY)})
        # The owner of a name first, however many guests' names start the same way.
        for column, start in product((users.c.owned_name, users.c.name_key), keys):
            rows += _starting_with(connection, column, start)
        rows += _recent_containing(connection, keys)
    found = {
        row.id: FoundUser(user=public_user(row), created_at=row.created_at, banned=row.banned)
        for row in rows
    }
    return {"users": list(found.values())[:MAX_FOUND]}


def _starting_with(connection: Connection, column: Column[str], start: str) -> list[Row[Any]]:
    # With no upper bound, because which text sorts last depends on the database's collation.
    query = select(users).where(column >= start).order_by(column).limit(MAX_FOUND)
    return [row for row in connection.execute(query) if row._mapping[column].startswith(start)]


def _recent_containing(connection: Connection, keys: list[str]) -> list[Row[Any]]:
    recent = select(users.c.id, users.c.name_key).order_by(users.c.seen_at.desc())
    names = connection.execute(recent.limit(RECENT_USERS))
    ids = [id for id, name in names if any(key in name for key in keys)]
    query = select(users).where(users.c.id.in_(ids[:MAX_FOUND])).order_by(users.c.seen_at.desc())
    return list(connection.execute(query))
