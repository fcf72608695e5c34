"""Lets the players of a live game with a window of days agree on a time, and reminds them of it."""

from dataclasses import dataclass
from functools import partial

import msgspec
from sqlalchemy import Connection

from wyrmhall.clock import HOUR_MS
from wyrmhall.features.tournaments.changes import set_game
from wyrmhall.features.tournaments.loading import unplayed_game
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.features.tournaments.schema import entrants
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.scheduler import Effect
from wyrmhall.users.inbox import NewItem
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.tournaments import TournamentSuggest

REMIND = "tournaments.remind"
"""The timer of a side's suggested time. Its key is the tournament's id and the entrant's number."""


@dataclass(frozen=True, slots=True)
class Meeting:
    office: Office
    news: News

    async def suggest(self, session: Session, request: TournamentSuggest) -> None:
        user = session.me["id"]
        async with self.office.rates.times.counting(user):
            job = partial(self._suggest, user=user, at=request.at)
            await self.office.change(user, request.tournament, job)

    def _suggest(self, roster: Roster, user: str, at: int) -> None:
        connection, head, place = roster.connection, roster.head, roster.place_of(user)
        side = place.entrant.number if place and place.entrant else None
        game = unplayed_game(connection, head, side)
        if side is None or game is None:
            raise Refusal("forbidden", "you have no game to arrange in this tournament")
        times = game.suggested_times()
        if times.get(side) == at:
            return
        if not roster.now < at < game.due_at:
            raise Refusal("bad_request", "the time must be between now and the end of the round")
        set_game(connection, head.id, game, times=msgspec.json.encode(times | {side: at}).decode())
        self.office.changes.timers.set(connection, REMIND, f"{head.id}:{side}", at)
        deed = "agrees to the time" if at in times.values() else "suggests a time"
        words = f"{{user}} {deed} for your game in “{{tournament}}”."
        self.news.tell(connection, head, _players(roster, *game.sides), words, user)

    async def remind(self, key: str) -> Effect:
        tournament, _, side = key.rpartition(":")
        return partial(self._remind, tournament=tournament, side=int(side))

    def _remind(self, connection: Connection, tournament: str, side: int) -> None:
        roster = self.office.open(connection, tournament)
        head = roster.head
        game = unplayed_game(connection, head, side)
        if game is None or game.table_id or not (at := game.suggested_times().get(side)):
            return
        item = NewItem(
            id=f"tournament_game:{tournament}:{at}",
            kind="tournament_game",
            words="It is the time that you chose for your game in “{tournament}”. Check in now.",
            game=head.game,
            tournament=tournament,
            expires_at=roster.now + HOUR_MS,
        )
        for user in _players(roster, side):
            self.news.inbox.add(connection, user, item)


def _players(roster: Roster, *sides: int) -> list[str]:
    entered = roster.entrants(entrants.c.number.in_(sides))
    return [user for entrant in entered for user in roster.members(entrant)]
