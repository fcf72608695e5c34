"""Keeps clans whole when an account is deleted, banned or renamed, or a guest signs in."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, select, update

from wyrmhall.features.clans.lookups import RANK, is_banned, role_in, take_turn
from wyrmhall.features.clans.offices import Offices
from wyrmhall.features.clans.roster import Roster
from wyrmhall.features.clans.schema import bans
from wyrmhall.users.clans import Membership, members, membership_of


@dataclass(frozen=True, slots=True)
class AccountChanges:
    roster: Roster

    def deleting(self, connection: Connection, ids: Sequence[str]) -> None:
        """Call it in the transaction that then deletes these users."""
        applications = self.roster.applications
        for user in applications.askers_among(connection, ids):
            applications.remove(connection, user)
        joined = select(members.c.clan).where(members.c.user_id.in_(ids))
        for clan in sorted(set(connection.scalars(joined))):
            self.roster.drop(connection, clan, ids)

    def banned(self, connection: Connection, user: str) -> None:
        """Someone whom the hall bans stays a member, since the ban may end, but leads no more."""
        take_turn(connection)
        self.roster.applications.remove(connection, user)
        if own := membership_of(connection, user):
            if own.role == "officer":
                self.roster.set_role(connection, own.clan, user, "member")
            self.roster.settle(connection, own.clan)

    def renamed(self, connection: Connection, user: str) -> None:
        if own := membership_of(connection, user):
            self.roster.news.changed(connection, own.clan)

    def carrying(self, connection: Connection, guest: str, heir: str) -> None:
        """Call it in the transaction that then gives the guest's rows to the heir.

        It removes first whatever the two could not have together.
        """
        self._pass_bans(connection, guest, heir)
        place, own = membership_of(connection, guest), membership_of(connection, heir)
        applications = self.roster.applications
        if place and own and place.clan == own.clan:
            self._merge(connection, guest, heir, max(place, own, key=lambda it: RANK[it.role]))
        elif place and (own or is_banned(connection, place.clan, heir)):
            self.roster.drop(connection, place.clan, [guest])
            why = "is in another clan" if own else "is banned from it"
            words = f"On signing in you left {{clan}}, because your account {why}."
            self.roster.news.write(connection, heir, place.clan, words)
        elif place:
            applications.remove(connection, heir)
            self.roster.news.changed(connection, place.clan, heir)
        if asked := applications.askers_among(connection, [guest]).get(guest):
            waits = applications.askers_among(connection, [heir])
            if own or waits or is_banned(connection, asked, heir):
                applications.remove(connection, guest)
            else:
                self.roster.news.changed(connection, asked, heir)

    def _pass_bans(self, connection: Connection, guest: str, heir: str) -> None:
        for clan in connection.scalars(select(bans.c.clan).where(bans.c.user_id == guest)).all():
            # Otherwise an officer could depose the owner by banning the owner's guest.
            if RANK[role_in(connection, clan, heir)] >= RANK["officer"]:
                connection.execute(delete(bans).where(bans.c.user_id == guest, bans.c.clan == clan))
            else:
                Offices(self.roster).shut_out(connection, clan, heir)

    def _merge(self, connection: Connection, guest: str, heir: str, higher: Membership) -> None:
        both = select(func.min(members.c.joined_at)).where(members.c.user_id.in_([guest, heir]))
        earlier = update(members).values(joined_at=connection.scalar(both))
        connection.execute(delete(members).where(members.c.user_id == guest))
        connection.execute(earlier.where(members.c.user_id == heir))
        self.roster.set_role(connection, higher.clan, heir, higher.role)
        self.roster.settle(connection, higher.clan)
