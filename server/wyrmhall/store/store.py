"""Reading from and writing to the database, on SQLite or PostgreSQL."""

from collections.abc import Sequence
from typing import Any, TypeVar

from sqlalchemy import Executable, Row

from wyrmhall.settings import Settings
from wyrmhall.store.after_commit import Transaction
from wyrmhall.store.commit_pace import CommitPace
from wyrmhall.store.database import Job, open_database
from wyrmhall.store.group_commit import GroupCommit
from wyrmhall.store.probe import Probe

T = TypeVar("T")

IDS_PER_QUERY = 500


class Store:
    """Every method raises an `unavailable` refusal when the database fails or is too slow.

    So does a job whose statement the database rejects, but that job fails alone.

    `read` and `write` take a job: a function of a connection, which runs on another thread.
    A job given to `write` is one transaction, and is rolled back if it raises.
    """

    def __init__(self, settings: Settings) -> None:
        self.database = open_database(settings)
        self.commits = GroupCommit(self.database, CommitPace(settings.commit_ms))
        self.read = self.database.read
        self.insert = self.database.insert
        self._probe = Probe(self.database, self.commits)

    async def write(self, job: Job[T]) -> T:
        transaction = Transaction(job)
        result = await self.commits.write(transaction)
        for callback in transaction.callbacks:
            callback()
        return result

    async def fetch_rows(self, query: Executable) -> Sequence[Row[Any]]:
        return await self.read(lambda connection: connection.execute(query).all())

    async def fetch_column(self, query: Executable) -> list[Any]:
        return await self.read(lambda connection: list(connection.scalars(query)))

    async def fetch_value(self, query: Executable) -> Any:
        """The first column of the first row, or `None`."""
        return await self.read(lambda connection: connection.scalar(query))

    async def execute(self, statement: Executable) -> None:
        await self.write(lambda connection: connection.execute(statement).close())

    @property
    def damaged(self) -> str | None:
        """The corruption that has been seen in the store, if any. It is never cleared."""
        return self.database.condition.damaged

    async def healthy(self) -> bool:
        """Whether the store is undamaged, and can be read and written now."""
        return self.damaged is None and await self._probe.passes() and self.damaged is None

    async def close(self) -> None:
        self._probe.close()
        try:
            await self.commits.drain()
        finally:
            self.database.close()


def chunks(ids: Sequence[str]) -> list[Sequence[str]]:
    """Split ids into runs that fit in one query."""
    return [ids[start : start + IDS_PER_QUERY] for start in range(0, len(ids), IDS_PER_QUERY)]
