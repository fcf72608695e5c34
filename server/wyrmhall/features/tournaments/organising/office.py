"""Opens the transaction for a request, and checks that an organiser's request is from one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Connection

from wyrmhall.features.tournaments.changes import Changes
from wyrmhall.features.tournaments.organising.authority import require_organiser
from wyrmhall.features.tournaments.organising.limits import Rates
from wyrmhall.features.tournaments.organising.roster import RatingsIn, Roster
from wyrmhall.features.tournaments.organising.wording import clean_text
from wyrmhall.store.store import Store

T = TypeVar("T")

LogModerator = Callable[[Connection, str, str, str], None]
"""Writes a moderator, their action and the tournament's id to the moderation log."""


@dataclass(frozen=True, slots=True)
class Office:
    store: Store
    changes: Changes
    rates: Rates
    ratings_in: RatingsIn
    require_voice: Callable[[str], Awaitable[None]]
    log_moderator: LogModerator

    def open(self, connection: Connection, tournament: str) -> Roster:
        """Lock a tournament until the commit."""
        head = self.changes.begin(connection, tournament)
        return Roster(connection, head, self.changes.clock.now(), self.ratings_in)

    async def change(self, user: str, tournament: str, job: Callable[[Roster], T]) -> T:
        await self.rates.changes.spend(user)
        return await self.store.write(lambda connection: job(self.open(connection, tournament)))

    async def organise(
        self, user: str, tournament: str, action: str, job: Callable[[Roster], bool]
    ) -> None:
        """The job says whether it changed anything, as it does not if the request is a resend."""

        def checked(roster: Roster) -> None:
            standing = require_organiser(roster.connection, roster.head, user)
            if job(roster) and standing == "moderator":
                self.log_moderator(roster.connection, user, f"{action}_tournament", tournament)

        await self.change(user, tournament, checked)

    async def remark(self, user: str, typed: str | None) -> str | None:
        """What a user says in a note, if anything. A muted user can still act without a word."""
        if not (text := clean_text(typed, "text")):
            return None
        await self.require_voice(user)
        return text
