"""Statements that every match needs, compiled once and given to SQLite's driver directly."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Insert, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.dml import Delete

Values = dict[str, Any]


def driver(connection: Connection) -> Any:
    """The driver's own connection."""
    return connection.connection.driver_connection


class Prepared:
    """Running a statement through SQLAlchemy costs several times as much as SQLite itself."""

    def __init__(self, statement: Insert | Update | Delete) -> None:
        self._statement = statement
        self._sql: str | None = None

    def run(self, connection: Connection, rows: Sequence[Values]) -> int:
        """Returns how many rows were changed. Every call must give the same keys."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, rows).rowcount
        return int(driver(connection).executemany(self._compiled(rows[0]), rows).rowcount)

    def scalar(self, connection: Connection, row: Values) -> Any:
        if connection.dialect.name != "sqlite":
            return connection.scalar(self._statement, row)
        found = driver(connection).execute(self._compiled(row), row).fetchall()
        return found[0][0] if found else None

    def _compiled(self, row: Values) -> str:
        if self._sql is None:
            dialect = sqlite.dialect(paramstyle="named")
            self._sql = str(self._statement.compile(dialect=dialect, column_keys=list(row)))
        return self._sql
