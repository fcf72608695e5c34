"""Reading from and writing to the database, on SQLite or PostgreSQL."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Executable, Row, select, text

from wyrmhall.settings import Settings
from wyrmhall.store.database import open_database
from wyrmhall.store.group_commit import GroupCommit
from wyrmhall_protocol.errors import Refusal

IDS_PER_QUERY = 500


class Store:
    """Every method raises an `unavailable` refusal when the database fails or is too slow.

    `read` and `write` take a job: a function of a connection, which runs on another thread.
    A job given to `write` is one transaction, and is rolled back if it raises.
    """

    def __init__(self, settings: Settings) -> None:
        self.database = open_database(settings)
        self.commits = GroupCommit(self.database, settings.commit_ms)
        self.read = self.database.read
        self.write = self.commits.write
        self.insert = self.database.insert

    async def fetch_rows(self, query: Executable) -> Sequence[Row[Any]]:
        return await self.read(lambda connection: connection.execute(query).all())

    async def fetch_column(self, query: Executable) -> list[Any]:
        return await self.read(lambda connection: list(connection.scalars(query)))

    async def fetch_value(self, query: Executable) -> Any:
        """The first column of the first row, or `None`."""
        return await self.read(lambda connection: connection.scalar(query))

    async def execute(self, statement: Executable) -> None:
        await self.write(lambda connection: connection.execute(statement).close())

    async def healthy(self) -> bool:
        try:
            await self.fetch_value(select(1))
            if not self.database.writable:
                # An unready node gets no traffic, so nothing else would notice the recovery.
                await self.write(_probe_write)
                self.database.writable = True
        except Refusal:
            return False
        return True

    async def close(self) -> None:
        try:
            await self.commits.drain()
        finally:
            self.database.close()


def chunks(ids: Sequence[str]) -> list[Sequence[str]]:
    """Split ids into runs that fit in one query."""
    return [ids[start : start + IDS_PER_QUERY] for start in range(0, len(ids), IDS_PER_QUERY)]


def _probe_write(connection: Connection) -> None:
    """A write that changes nothing in the end, but has to reach the disk."""
    connection.execute(text("UPDATE alembic_version SET version_num = version_num || '+'"))
    connection.execute(text("UPDATE alembic_version SET version_num = rtrim(version_num, '+')"))
