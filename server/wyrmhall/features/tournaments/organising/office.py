"""What every change by an organiser or a player needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Connection

from wyrmhall.features.tournaments.changes import Changes
from wyrmhall.features.tournaments.organising.roster import RatingsIn, Roster
from wyrmhall.store.store import Store

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Office:
    store: Store
    changes: Changes
    ratings_in: RatingsIn

    def open(self, connection: Connection, tournament: str) -> Roster:
        """Lock a tournament until the commit."""
        head = self.changes.begin(connection, tournament)
        return Roster(connection, head, self.changes.clock.now(), self.ratings_in)

    async def change(self, tournament: str, job: Callable[[Roster], T]) -> T:
        return await self.store.write(lambda connection: job(self.open(connection, tournament)))
