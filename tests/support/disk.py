"""A real SQLite database that several nodes can share, and that a test can stall or break."""

import asyncio

from wyrmhall_protocol.errors import Refusal


class Disk:
    def __init__(self, database):
        self._database = database
        self._released = asyncio.Event()
        self._released.set()
        self.busy = 0
        """How many reads and commits are running on its threads."""
        self.failing = None
        """Makes commits fail: "before" they are stored, or "after", as when a reply is lost."""

    def __getattr__(self, name):
        return getattr(self._database, name)

    def hold(self):
        """Keep commits waiting until `release`."""
        self._released.clear()

    def release(self):
        self._released.set()

    async def read(self, job):
        return await self._counted(self._database.read(job))

    async def commit(self, rows, jobs):
        await self._released.wait()
        self._fail("before")
        outcome = await self._counted(self._database.commit(rows, jobs))
        self._fail("after")
        return outcome

    def close(self):
        """It outlives each node, as a database server does."""

    def _fail(self, when):
        if self.failing == when:
            raise Refusal("unavailable", "the database is unavailable; try again")

    async def _counted(self, work):
        self.busy += 1
        try:
            return await work
        finally:
            self.busy -= 1
