"""The rules of joining and leaving. Each method runs in its caller's transaction."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from wyrmhall.features.clans.lookups import (
    is_banned,
    require_clan,
    require_clanless,
    require_role,
    role_in,
    take_turn,
)
from wyrmhall.features.clans.offices import require_fit_to_lead
from wyrmhall.features.clans.roster import Roster
from wyrmhall.features.clans.schema import requests
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.clans import MAX_MEMBERS

Status = Literal["member", "requested"]

_EXPIRED_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Joining:
    roster: Roster

    def status(self, connection: Connection, clan: str, user: str) -> Status | None:
        if role_in(connection, clan, user):
            return "member"
        return "requested" if self.roster.applications.asked_by(connection, user) == clan else None

    def join(self, connection: Connection, clan: str, user: str, message: str) -> Status:
        take_turn(connection)
        row = require_clan(connection, clan)
        status = self.status(connection, clan, user)
        if status == "member" or (status and not row.open):
            return status
        if is_banned(connection, clan, user):
            raise Refusal("forbidden", "you are banned from this clan")
        require_clanless(connection, user)
        if row.open:
            self.roster.add(connection, clan, user)
            return "member"
        self.roster.applications.add(connection, clan, user, message)
        return "requested"

    def answer(self, connection: Connection, clan: str, by: str, user: str, accept: bool) -> None:
        take_turn(connection)
        require_role(connection, clan, by, "officer")
        status = self.status(connection, clan, user)
        if status != "requested":
            if accept != (status == "member"):
                raise Refusal("not_found", "that request has been answered or withdrawn")
        elif accept:
            self._admit(connection, clan, user)
        else:
            self.roster.applications.remove(connection, user)
            self.roster.news.write(
                connection, user, clan, "Your request to join {clan} was declined."
            )

    def admit_waiting(self, connection: Connection, clan: str) -> None:
        room = MAX_MEMBERS - require_clan(connection, clan).size
        for row in self.roster.applications.waiting(connection, clan)[:room]:
            self._admit(connection, clan, row.id)

    def leave(self, connection: Connection, clan: str, user: str, successor: str | None) -> None:
        take_turn(connection)
        self.roster.applications.remove(connection, user, clan)
        if successor and successor != user and role_in(connection, clan, user):
            require_role(connection, clan, user, "owner")
            require_fit_to_lead(connection, clan, successor)
            self.roster.crown(connection, clan, successor)
        self.roster.drop(connection, clan, [user])

    def expire_some(self, connection: Connection) -> bool:
        """End some requests that nobody has answered. Returns whether there were any."""
        take_turn(connection)
        stale = select(requests).where(requests.c.expires_at <= self.roster.clock.now())
        rows = connection.execute(stale.limit(_EXPIRED_AT_ONCE)).all()
        for row in rows:
            self.roster.applications.remove(connection, row.user_id)
            words = "Nobody answered your request to join {clan}. You can ask again."
            self.roster.news.write(connection, row.user_id, row.clan, words)
        return bool(rows)

    def _admit(self, connection: Connection, clan: str, user: str) -> None:
        self.roster.add(connection, clan, user)
        self.roster.news.write(connection, user, clan, "You are now a member of {clan}.")
