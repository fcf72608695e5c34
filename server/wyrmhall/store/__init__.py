"""The store: the journal, accounts and ratings, on SQLite or PostgreSQL."""

from sqlalchemy import Connection, select, text

from wyrmhall.settings import Settings
from wyrmhall.store.access import Access
from wyrmhall.store.database import open_database
from wyrmhall.store.listings import Listings
from wyrmhall.store.matches import Matches
from wyrmhall.store.ratings import Ratings
from wyrmhall.store.tickets import Tickets
from wyrmhall.store.users import Users
from wyrmhall.store.writer import Writer
from wyrmhall_protocol.errors import Refusal


class Store:
    """Every method raises an `unavailable` refusal when the database fails or is too slow."""

    def __init__(self, settings: Settings) -> None:
        self.database = database = open_database(settings)
        self._writer = writer = Writer(database, settings.commit_ms)
        self.users = Users(database, writer)
        self.access = Access(database, writer)
        self.ratings = Ratings(database, writer)
        self.matches = Matches(database, writer, self.ratings)
        self.listings = Listings(database, writer)
        self.tickets = Tickets(database, writer)

    async def healthy(self) -> bool:
        try:
            await self.database.read(lambda connection: connection.scalar(select(1)))
            if not self.database.writable:
                # An unready node gets no traffic, so nothing else would notice the recovery.
                await self._writer.write(_touch)
                self.database.writable = True
        except Refusal:
            return False
        return True

    async def close(self) -> None:
        try:
            await self._writer.drain()
        finally:
            self.database.close()


def _touch(connection: Connection) -> None:
    """A write that leaves all as it was, but has to reach the disk."""
    connection.execute(text("UPDATE alembic_version SET version_num = version_num || '+'"))
    connection.execute(text("UPDATE alembic_version SET version_num = rtrim(version_num, '+')"))
