"""Notices that the hall has been down. `Changes.begin` gives a tournament that time back."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from wyrmhall.features.tournaments.changes import Changes
from wyrmhall.features.tournaments.loading import as_head
from wyrmhall.features.tournaments.records import Head
from wyrmhall.features.tournaments.schema import tournaments
from wyrmhall.health.uptime import Uptime
from wyrmhall.store.store import Store

_RUNNING = select(tournaments).where(
    # Both values, so that the calendar's index serves.
    tournaments.c.listed.in_([False, True]),
    tournaments.c.ended_at.is_(None),
    tournaments.c.status == "running",
)


@dataclass(frozen=True, slots=True)
class Outages:
    store: Store
    uptime: Uptime
    changes: Changes

    async def make_up_for(self, head: Head) -> bool:
        """Returns whether there was an outage, so that `head` is out of date."""
        if head.outages_from is None or not await self.uptime.downtime_since(head.outages_from):
            return False
        await self.store.write(partial(self.changes.begin, tournament=head.id))
        return True

    async def make_up_for_all(self) -> None:
        """After a restart, so that pages do not count down to a deadline that will move."""
        for row in await self.store.fetch_rows(_RUNNING):
            await self.make_up_for(as_head(row))
