"""Entering a tournament, leaving it and coming back."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.organising.admission import (
    admit,
    admit_newcomer,
    require_still_in,
)
from wyrmhall.features.tournaments.organising.authority import may_organise, require_unfinished
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster, has_entered
from wyrmhall.features.tournaments.organising.teams import is_called, team_for
from wyrmhall.features.tournaments.organising.wording import clean_title, is_code
from wyrmhall.features.tournaments.records import StoredEntrant
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.socket.session import Session
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.tournaments import (
    MAX_TEAM_NAME,
    Entered,
    TournamentJoin,
    TournamentWithdraw,
)


@dataclass(frozen=True, slots=True)
class Entries:
    office: Office
    news: News
    guesses: Guesses

    async def join(self, session: Session, request: TournamentJoin) -> Entered:
        user = session.me["id"]
        team = clean_title(request.team, "team's name", MAX_TEAM_NAME) if request.team else None
        await self._check_code(session, request)
        muted = await self._mute_of(user) if team else None
        join = partial(self._join, user=user, team=team, muted=muted)
        return {"entrant": await self.office.change(user, request.tournament, join)}

    async def withdraw(self, session: Session, request: TournamentWithdraw) -> None:
        user = session.me["id"]
        await self.office.change(user, request.tournament, partial(self.leave, user=user))

    def leave(self, roster: Roster, user: str) -> None:
        """Once it has begun to play, a team withdraws as one."""
        place = roster.place_of(user)
        if roster.head.ended_at is not None or place is None or place.entrant is None:
            return
        entrant = place.entrant
        self.news.changed(roster.connection, roster.members(entrant))
        if not entrant.seed:
            roster.forget_player(user)
            roster.note_vacancy(entrant)
        elif entrant.state in ("active", "no_show", "incomplete"):
            roster.change(entrant, state="withdrawn")

    def _join(self, roster: Roster, user: str, team: str | None, muted: Refusal | None) -> int:
        require_unfinished(roster.head)
        if roster.head.terms.team_size == 1:
            team = None
        if place := roster.place_of(user):
            own = place.entrant
            if own is None or own.state == "removed":
                raise Refusal("forbidden", "an organiser has taken you out of this tournament")
            if team is None or is_called(own, team):
                roster.set_unasked(user, unasked=False)
                self.news.changed(roster.connection, [user])
                return self._come_back(roster, own, user)
            if own.seed:
                raise Refusal("forbidden", "teams cannot change once they have begun to play")
            self.leave(roster, user)
        return self._enter(roster, user, team, muted)

    def _enter(self, roster: Roster, user: str, team: str | None, muted: Refusal | None) -> int:
        clan = admit_newcomer(roster, user)
        entrant = team_for(roster, user, team, clan)
        if entrant and entrant.seed:
            # It fills a gap in a team that is already playing, so it is no late entry.
            require_still_in(roster, entrant)
        elif not roster.head.takes_entries(roster.now):
            raise Refusal("forbidden", "this tournament takes no more entries")
        if roster.headcount() >= roster.head.terms.max_players:
            raise Refusal("table_full", "this tournament is full")
        if entrant is None and team and muted:
            raise muted
        entrant = entrant or roster.add_entrant(team, clan)
        roster.add_player(entrant, user)
        self.news.changed(roster.connection, roster.members(entrant))
        return entrant.number

    def _come_back(self, roster: Roster, entrant: StoredEntrant, user: str) -> int:
        if entrant.state in ("withdrawn", "no_show", "out"):
            require_still_in(roster, entrant)
            if admit(roster, user) != entrant.clan:
                raise Refusal("forbidden", "you entered this battle for another clan")
            members = roster.members(entrant)
            is_whole = len(members) == roster.head.terms.team_size
            roster.change(entrant, state="active" if is_whole else "incomplete")
            self.news.changed(roster.connection, members)
        return entrant.number

    async def _check_code(self, session: Session, request: TournamentJoin) -> None:
        user = session.me["id"]

        def code_wanted(connection: Connection) -> str | None:
            head = head_of(connection, request.tournament)
            if head.code is None or has_entered(connection, head.id, user):
                return None
            return None if may_organise(connection, head, user) else head.code

        if (code := await self.office.store.read(code_wanted)) is None:
            return
        if request.code is None:
            raise Refusal("forbidden", "this tournament needs its entry code")
        async with self.guesses.code(limit_key(session.address)):
            if not is_code(request.code, code):
                raise Refusal("forbidden", "that is not this tournament's entry code")

    async def _mute_of(self, user: str) -> Refusal | None:
        """A muted player may join a team, but not name one."""
        try:
            await self.office.require_voice(user)
        except Refusal as refusal:
            return refusal
        return None
