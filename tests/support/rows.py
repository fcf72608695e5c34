"""The parts that keep rows in a store, and short ways to put users and tables there."""

import asyncio

from tests.support.clock import ManualClock
from wyrmhall.background import Background
from wyrmhall.features.accounts.user_rows import UserRows
from wyrmhall.ids import hashed
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Scheduler
from wyrmhall.store.timers import Timers
from wyrmhall.tables.index import TableIndex, Wake
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.rows import StoredTable, TableRows
from wyrmhall.users.directory import UserDirectory


def index(table, seq=1, status="playing", users="", wake_at=10, **listing):
    members = {user: seat for seat, user in enumerate(users)}
    active = set() if wake_at is Wake.NEVER else set(users)
    return TableIndex(seq, {"id": table, "status": status, **listing}, members, active, wake_at)


class Rows:
    """One node's share of them. Two on one store and one clock stand for two nodes."""

    def __init__(self, store, clock=None):
        self.store = store
        self.clock = clock = clock or ManualClock()
        self.background = Background(clock)
        self.scheduler = Scheduler(store, clock, self.background)
        self.events = Events(self.scheduler, clock, self.background)
        self.timers = Timers(self.scheduler)
        self.tables, self.listings = TableRows(store, self.events), Listings(store)
        self.users, self.directory = UserRows(store, clock, self.events), UserDirectory(store)

    async def add_users(self, ids):
        for id in ids:
            await self.users.add_guest({"id": id, "name": id.upper()}, True, hashed(f"token-{id}"))

    async def add_table(self, table, *, game="game", key=None, also=None, **fields):
        stored = StoredTable(table, game, 1, "secret", None, [b"first"], key=key)
        return await self.tables.create(stored, index(table, **fields), also)

    async def run_due(self):
        """Run the stored work that is due, and wait for it."""
        await self.scheduler.run_due()
        await self.settle()

    async def settle(self):
        """Wait for the handlers that are running in the background."""
        await asyncio.gather(*self.background._tasks)
