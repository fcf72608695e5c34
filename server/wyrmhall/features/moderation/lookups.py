"""What the lists of moderation share: looking up names, and pages."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Row, Select, select

from wyrmhall.gateway.http.responses import PAGE_SIZE
from wyrmhall.users.directory import public_user, users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.privacy import DELETED_NAME

UserOf = Callable[[str], User]


def look_up(connection: Connection, ids: Iterable[str | None]) -> UserOf:
    """Reports and the log keep only ids, so that a deleted user's name is gone from them too."""
    query = select(users).where(users.c.id.in_({each for each in ids if each}))
    found = {row.id: public_user(row) for row in connection.execute(query)}
    return lambda user: found.get(user) or User(id=user, name=DELETED_NAME)


def narrowed(query: Select[Any], column: Column[str], value: str) -> Select[Any]:
    """Keep the rows with this value, in an order that only the index on `column` can give.

    PostgreSQL would see through `=`, and might then walk the whole table by number.
    """
    return query.where(column.in_([value, value])).order_by(column.desc())


def read_page(
    connection: Connection, query: Select[Any], number: Column[int], after: int | None
) -> tuple[Sequence[Row[Any]], str | None]:
    """Rows, newest first, and the `after` of the next page if there is one."""
    if after is not None:
        query = query.where(number < after)
    rows = connection.execute(query.order_by(number.desc()).limit(PAGE_SIZE + 1)).all()
    return rows[:PAGE_SIZE], str(rows[PAGE_SIZE - 1].number) if len(rows) > PAGE_SIZE else None
