"""Looks in on the ladder's games, and resigns for a bot that has dropped or stalled."""

from dataclasses import dataclass

import msgspec
from sqlalchemy import update

from wyrmhall.features.ladder.results import Results
from wyrmhall.features.ladder.rows import Bout, Side
from wyrmhall.features.ladder.schema import bouts
from wyrmhall.health.uptime import Uptime
from wyrmhall.store.store import Store
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.loading import read_table
from wyrmhall.tables.replaying import Unplayable, replay
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.topics.play import Resign


@dataclass(frozen=True, slots=True)
class Umpire:
    tables: TableContext
    store: Store
    router: Router
    uptime: Uptime
    results: Results

    async def look_at(self, bout: Bout) -> None:
        listing = await Listings(self.store).find(bout.table)
        if "result" in listing:
            await self._count_unannounced(bout.table)
        elif listing["status"] == "playing":
            await self._note_who_is_away(bout)
            for seat, side in enumerate(bout.sides):
                if side.user and (_has_stand_in(listing, seat) or await self._is_gone(side)):
                    await self.router.ask(User(id=side.user, name=""), Resign(0, bout.table))

    async def _note_who_is_away(self, bout: Bout) -> None:
        here = (await self.tables.cluster.attendance([bout.table]))[bout.table].seats
        before = msgspec.json.encode(bout.sides)
        for seat, side in enumerate(bout.sides):
            away = side.user is not None and seat not in here
            side.away_since = (side.away_since or self.tables.clock.now()) if away else None
        if (sides := msgspec.json.encode(bout.sides)) != before:
            own = update(bouts).where(bouts.c.table_id == bout.table)
            await self.store.execute(own.values(sides=sides))

    async def _is_gone(self, side: Side) -> bool:
        """The time for which the hall was down does not count."""
        if side.away_since is None:
            return False
        overdue = self.tables.clock.now() - side.away_since - self.tables.settings.absence_ms
        return overdue >= 0 and overdue >= await self.uptime.downtime_since(side.away_since)

    async def _count_unannounced(self, table: str) -> None:
        """A node of 0.1.0 closes a table without a stored event, so its journal must tell."""
        try:
            match = replay(await read_table(self.tables, table)).match
            closed = TableClosed.of(match, match.result) if match.result else None
        except Unplayable:
            closed = None
        await self.store.write(lambda connection: self.results.count(connection, table, closed))


def _has_stand_in(listing: Listing, seat: int) -> bool:
    """A casual table gives it one after three timeouts in a row."""
    return "bot" in listing["seats"][str(seat)]
