"""Moves a guest's closed tables into an account's history. Journals and listings stay as they are.

An open table's rows are made from its journal, so only its actor can pass those on.
"""

from sqlalchemy import Connection, delete, exists, func, select, update

from wyrmhall.tables.listings import SEATS_WITH_TABLES
from wyrmhall.tables.schema import seats, tables

_other = seats.alias("other")
_ITS_TABLE = select(tables.c.number).where(tables.c.number == seats.c.table_number)
_IS_CLOSED = _ITS_TABLE.with_only_columns(tables.c.wake_at.is_(None)).scalar_subquery()
_STATUS = _ITS_TABLE.with_only_columns(tables.c.status).scalar_subquery()


def move_history(connection: Connection, guest: str, heir: str) -> int:
    """Returns how many finished matches the account has gained."""
    guests = (seats.c.user_id == guest, _IS_CLOSED)
    # Where both were, the account keeps its own row, unless it only organised the table.
    also = exists().where(_other.c.table_number == seats.c.table_number, _other.c.user_id == heir)
    connection.execute(delete(seats).where(*guests, also.where(_other.c.seat.is_not(None))))
    if shared := list(connection.scalars(select(seats.c.table_number).where(*guests, also))):
        organised = (seats.c.user_id == heir, seats.c.table_number.in_(shared))
        connection.execute(delete(seats).where(*organised))
    played = select(func.count()).where(*guests, seats.c.seat.is_not(None), _STATUS == "finished")
    matches = connection.execute(played).scalar_one()
    connection.execute(update(seats).where(*guests, ~also).values(user_id=heir))
    return matches


def tables_of(connection: Connection, user: str) -> list[str]:
    """Every table that has a row for the user, oldest first."""
    query = select(tables.c.id).select_from(SEATS_WITH_TABLES).where(seats.c.user_id == user)
    return list(connection.scalars(query.order_by(seats.c.table_number)))


def shared_tables(connection: Connection, guest: str, heir: str) -> set[str]:
    """The tables at which both have a seat."""
    also = exists().where(
        _other.c.table_number == seats.c.table_number,
        _other.c.user_id == heir,
        _other.c.seat.is_not(None),
    )
    seated = (seats.c.user_id == guest, seats.c.seat.is_not(None), also)
    return set(
        connection.scalars(select(tables.c.id).select_from(SEATS_WITH_TABLES).where(*seated))
    )
