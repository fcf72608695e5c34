"""What the database's tables share. Each is declared by its owner, and needs a migration."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Column, Connection, MetaData, Table, Text, delete

metadata = MetaData()

_OWNER, _CARRIED, _CREDENTIAL = "owner", "carried", "credential"

SECRET = {"secret": True}
"""As a column's `info`, it keeps that column out of a user's download."""


def user_column(
    name: str = "user_id",
    *,
    primary_key: bool = False,
    index: bool = False,
    nullable: bool = False,
    exported: bool = True,
    carried: bool | int = True,
    credential: bool = False,
) -> Column[str]:
    """The id of the user to whom a row belongs. The row is deleted with their account.

    It is also in the copy of their data that they can download, unless it is not `exported`.
    It follows a guest who signs in, unless it is not `carried`. A number there is how many such
    rows the account may have. A `credential` is also deleted when all their tokens are
    revoked, as by a new password.
    """
    info = {_OWNER: exported, _CARRIED: carried, _CREDENTIAL: credential}
    return Column(name, Text, primary_key=primary_key, index=index, nullable=nullable, info=info)


def user_columns() -> list[Column[str]]:
    columns = (column for table in metadata.sorted_tables for column in table.columns)
    return [column for column in columns if _OWNER in column.info]


def exported_columns() -> dict[str, list[Column[str]]]:
    """The user columns by which rows go into a user's download, under their table's name."""
    by_table: dict[str, list[Column[str]]] = {}
    for column in user_columns():
        if column.info[_OWNER]:
            by_table.setdefault(str(column.table.name), []).append(column)
    return by_table


def shown_columns(table: Table) -> list[Column[Any]]:
    return [column for column in table.columns if column.info != SECRET]


def carried_columns() -> dict[Column[str], int | None]:
    """The user columns whose rows follow a guest, each with its limit if it has one."""
    marks = {column: column.info[_CARRIED] for column in user_columns()}
    return {column: None if mark is True else mark for column, mark in marks.items() if mark}


def delete_credentials(connection: Connection, user: str) -> None:
    for column in (each for each in user_columns() if each.info[_CREDENTIAL]):
        connection.execute(delete(column.table).where(column == user))


def delete_rows_of(
    connection: Connection, users: Sequence[str], *, but: Table | None = None
) -> None:
    """Delete these users' rows from every table that has a `user_column`."""
    for column in (each for each in user_columns() if each.table is not but):
        connection.execute(delete(column.table).where(column.in_(users)))
