"""Finds out whether the database can be read and written."""

import asyncio
import secrets

from sqlalchemy import Connection, text

from wyrmhall.store.backend import Database
from wyrmhall.store.failures import Access, cause_of
from wyrmhall.store.group_commit import GroupCommit
from wyrmhall_protocol.errors import Refusal

_SPACING_SECONDS = 0.05
"""Anyone may ask whether a node is ready, so this bounds the writes that they can cause."""


class Probe:
    """One probe runs at a time, and all who ask meanwhile share its answer."""

    def __init__(self, database: Database, commits: GroupCommit) -> None:
        self._database = database
        self._commits = commits
        self._running: asyncio.Task[bool] | None = None
        self._next_at = 0.0

    async def passes(self) -> bool:
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())
        return await asyncio.shield(self._running)

    def close(self) -> None:
        if self._running is not None:
            self._running.cancel()

    async def _run(self) -> bool:
        loop, condition = asyncio.get_running_loop(), self._database.condition
        await asyncio.sleep(max(0, self._next_at - loop.time()))
        self._next_at = loop.time() + _SPACING_SECONDS
        access: Access = "reads"
        try:
            await self._database.read(_read)
            condition.recovered(access)
            access = "writes"
            await self._commits.write(_write)
        except Refusal as refusal:
            condition.failed(access, cause_of(refusal.__cause__ or refusal))
            return False
        return True


def _read(connection: Connection) -> None:
    connection.execute(text("SELECT version_num FROM alembic_version")).all()


def _write(connection: Connection) -> None:
    """It changes nothing, but has to reach the disk. Its row is its own, so it waits for nobody."""
    row = {"id": secrets.token_hex(8)}
    connection.execute(text("INSERT INTO alembic_version VALUES (:id)"), row)
    connection.execute(text("DELETE FROM alembic_version WHERE version_num = :id"), row)
