"""What the owner and officers may do to people. Each method runs in its caller's transaction."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, insert, select

from wyrmhall.features.clans.lookups import RANK, require_role, role_in, take_turn
from wyrmhall.features.clans.roster import Roster
from wyrmhall.features.clans.schema import bans
from wyrmhall.users.clans import members
from wyrmhall.users.directory import users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.clans import MAX_BANS, MAX_OFFICERS, ClanRole


@dataclass(frozen=True, slots=True)
class Offices:
    roster: Roster

    def set_role(
        self, connection: Connection, clan: str, by: str, user: str, role: ClanRole
    ) -> None:
        take_turn(connection)
        own = require_role(connection, clan, by, "member")
        # Before the check of rank, since a hand-over that is sent again comes from an officer.
        if (before := role_in(connection, clan, user)) == role:
            return
        if user == by and own == "owner":
            raise Refusal("forbidden", "hand the clan over to someone else first")
        if (user, role) != (by, "member"):
            require_role(connection, clan, by, "owner")
        if before is None or role != "member":
            require_fit_to_lead(connection, clan, user)
        if role == "owner":
            self.roster.crown(connection, clan, user)
            if _officers(connection, clan) < MAX_OFFICERS:
                self.roster.set_role(connection, clan, by, "officer")
        else:
            self._appoint(connection, clan, by, user, role)
        self.roster.settle(connection, clan)

    def remove(self, connection: Connection, clan: str, by: str, user: str) -> None:
        take_turn(connection)
        _require_above(connection, clan, by, user)
        if self.roster.drop(connection, clan, [user]):
            self.roster.news.write(connection, user, clan, "You were removed from {clan}.")

    def ban(self, connection: Connection, clan: str, by: str, user: str) -> None:
        take_turn(connection)
        _require_above(connection, clan, by, user)
        if connection.scalar(select(users.c.id).where(users.c.id == user)) is None:
            raise Refusal("not_found", "that account has just been deleted")
        banned = connection.scalars(select(bans.c.user_id).where(bans.c.clan == clan)).all()
        if user in banned:
            return
        if len(banned) >= MAX_BANS:
            raise Refusal("rate_limited", f"a clan has at most {MAX_BANS} bans; lift one first")
        row = insert(bans).values(user_id=user, clan=clan, created_at=self.roster.clock.now())
        connection.execute(row)
        self.shut_out(connection, clan, user)
        self.roster.news.changed(connection, clan)

    def lift_ban(self, connection: Connection, clan: str, by: str, user: str) -> None:
        take_turn(connection)
        require_role(connection, clan, by, "officer")
        connection.execute(delete(bans).where(bans.c.user_id == user, bans.c.clan == clan))
        self.roster.news.changed(connection, clan)

    def shut_out(self, connection: Connection, clan: str, user: str) -> None:
        """End the places and requests of someone who is banned, and of their bot accounts.

        Only members are told, or a ban could be used to pester a stranger.
        """
        ids = [user, *connection.scalars(select(users.c.id).where(users.c.owner == user))]
        for each in ids:
            self.roster.applications.remove(connection, each, clan)
        for each in self.roster.drop(connection, clan, ids):
            self.roster.news.write(connection, each, clan, "You were banned from {clan}.")

    def _appoint(
        self, connection: Connection, clan: str, by: str, user: str, role: ClanRole
    ) -> None:
        if role == "officer" and _officers(connection, clan) >= MAX_OFFICERS:
            raise Refusal("rate_limited", f"a clan has at most {MAX_OFFICERS} officers")
        self.roster.set_role(connection, clan, user, role)
        if user != by:
            now = "now" if role == "officer" else "no longer"
            self.roster.news.write(connection, user, clan, f"You are {now} an officer of {{clan}}.")


def require_fit_to_lead(connection: Connection, clan: str, user: str) -> None:
    row = connection.execute(select(users).where(users.c.id == user)).first()
    if row is None or role_in(connection, clan, user) is None:
        raise Refusal("not_found", "that player is not in the clan")
    if row.owner is not None or row.banned:
        raise Refusal("forbidden", "a bot account or a banned player cannot lead a clan")


def _require_above(connection: Connection, clan: str, by: str, user: str) -> None:
    own = require_role(connection, clan, by, "officer")
    if user == by:
        raise Refusal("bad_request", "you cannot remove or ban yourself; leave the clan instead")
    if RANK[role_in(connection, clan, user)] >= RANK[own]:
        raise Refusal("forbidden", "an officer cannot remove or ban the owner or another officer")


def _officers(connection: Connection, clan: str) -> int:
    query = select(func.count()).where(members.c.clan == clan, members.c.role == "officer")
    return connection.execute(query).scalar_one()
