"""Keeps tournaments in order when a user is banned, is deleted, signs in or leaves a clan."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import Struct
from sqlalchemy import Connection, func, select

from wyrmhall.features.tournaments.changes import set_head
from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.organising.controls import cancel
from wyrmhall.features.tournaments.organising.entries import Entries
from wyrmhall.features.tournaments.organising.notes import erase_remarks
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import Roster, players_of
from wyrmhall.features.tournaments.records import CASTER, ORGANISER
from wyrmhall.features.tournaments.schema import clan_events, players, staff, tournaments
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Effect
from wyrmhall.tables.casters import kept_from_playing
from wyrmhall.users.clans import ClanClosed, ClanLeft, membership_of
from wyrmhall.users.events import GuestCarried, UserBanned


class TournamentDisturbed(Struct):
    """A stored event: someone who had a part in it has gone, or has become someone else."""

    tournament: str


def before_deleting(events: Events, connection: Connection, ids: Sequence[str]) -> None:
    """Call it while the users still have their rows. It locks no tournament."""
    served = select(staff.c.tournament).where(staff.c.user_id.in_(ids))
    concerned = {*_entered(connection, ids), *connection.scalars(served)}
    for tournament in sorted(concerned | erase_remarks(connection, ids)):
        events.emit(connection, TournamentDisturbed(tournament))


@dataclass(frozen=True, slots=True)
class UserChanges:
    office: Office
    entries: Entries
    events: Events

    async def banned(self, banned: UserBanned) -> Effect:
        def withdraw(connection: Connection) -> None:
            for tournament in _entered(connection, [banned.user]):
                self.entries.leave(self.office.open(connection, tournament), banned.user)

        return withdraw

    async def carried(self, carried: GuestCarried) -> Effect:
        """Where both had entered, the heir's entry stands and the guest's has lost its player."""

        def review(connection: Connection) -> None:
            served = select(staff.c.tournament).join(
                tournaments, tournaments.c.id == staff.c.tournament
            )
            served = served.where(staff.c.user_id == carried.heir, tournaments.c.ended_at.is_(None))
            for tournament in {*_entered(connection, [carried.heir]), *connection.scalars(served)}:
                self.events.emit(connection, TournamentDisturbed(tournament))
            self.entries.news.changed(connection, [carried.heir])

        return review

    async def left_clan(self, left: ClanLeft) -> Effect:
        return partial(self._withdraw_members, clan=left.clan, gone=[left.user])

    async def clan_closed(self, closed: ClanClosed) -> Effect:
        def close(connection: Connection) -> None:
            for tournament in _events_of(connection, closed.clan):
                roster = self.office.open(connection, tournament)
                if not roster.started and len(roster.head.terms.rules.clans) <= 2:
                    cancel(roster)
            self._withdraw_members(connection, closed.clan, closed.members)

        return close

    def _withdraw_members(self, connection: Connection, clan: str, gone: Sequence[str]) -> None:
        """From the tournaments that they entered as its members."""
        theirs = set(_entered(connection, gone))
        for tournament in (each for each in _events_of(connection, clan) if each in theirs):
            roster = self.office.open(connection, tournament)
            if not (roster.head.terms.members_only or roster.head.terms.rules.clans):
                continue
            for user in gone:
                # They may be back in the clan, or playing for another, before this is handled.
                place, now = roster.place_of(user), membership_of(connection, user)
                entered_for = place and place.entrant and (place.entrant.clan or roster.head.clan)
                if entered_for == clan and not (now and now.clan == clan):
                    self.entries.leave(roster, user)

    async def disturbed(self, event: TournamentDisturbed) -> Effect:
        return lambda connection: self._restore(self.office.open(connection, event.tournament))

    def _restore(self, roster: Roster) -> None:
        connection, head = roster.connection, roster.head
        if head.clan is None and not staff_of(connection, head.id, ORGANISER):
            # Its name stays, since it is part of its players' own records.
            set_head(connection, head.id, description="", weekly=False)
            if head.starts_at is None and not roster.started:
                cancel(roster)
        if head.ended_at is not None:
            return
        counts = select(players.c.entrant, func.count()).where(players.c.tournament == head.id)
        sizes = dict(connection.execute(counts.group_by(players.c.entrant)).all())
        for entrant in roster.entrants():
            size = sizes.get(entrant.number, 0)
            if not size or (size < head.terms.team_size and entrant.state == "active"):
                roster.note_vacancy(entrant)
                self.entries.news.changed(connection, roster.members(entrant))
        casters = staff_of(connection, head.id, CASTER)
        for user in kept_from_playing(connection, casters, players_of(connection, head.id)):
            self.entries.leave(roster, user["id"])


def _events_of(connection: Connection, clan: str) -> list[str]:
    unfinished = clan_events.c.clan == clan, clan_events.c.ended_at.is_(None)
    return sorted(connection.scalars(select(clan_events.c.tournament).where(*unfinished)))


def _entered(connection: Connection, ids: Sequence[str]) -> list[str]:
    """Their unfinished tournaments, in the order in which to lock them."""
    unfinished = players.c.user_id.in_(ids), players.c.ended_at.is_(None)
    return sorted(set(connection.scalars(select(players.c.tournament).where(*unfinished))))
