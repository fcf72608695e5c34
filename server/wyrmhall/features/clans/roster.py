"""Changes who is in a clan and in what role, so that it has one owner or else closes.

It asks for no one's leave. Its callers have taken their turn, and checked who may do what.
"""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, insert, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.clans.applications import Applications
from wyrmhall.features.clans.lookups import members_of, owner_of
from wyrmhall.features.clans.news import News
from wyrmhall.features.clans.schema import bans, lines, name_keys, requests
from wyrmhall.store.events import Events
from wyrmhall.users.clans import ClanClosed, ClanLeft, clans, members
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.clans import MAX_MEMBERS, ClanRole


@dataclass(frozen=True, slots=True)
class Roster:
    clock: Clock
    events: Events
    news: News
    applications: Applications

    def add(self, connection: Connection, clan: str, user: str, role: ClanRole = "member") -> None:
        counts = select(func.count(), func.max(members.c.joined_at)).where(members.c.clan == clan)
        size, latest = connection.execute(counts).one()
        if size >= MAX_MEMBERS:
            raise Refusal("rate_limited", f"a clan has at most {MAX_MEMBERS} members")
        self.applications.remove(connection, user)
        # Members of one millisecond keep their order.
        joined_at = max(self.clock.now(), (latest or 0) + 1)
        row = insert(members).values(user_id=user, clan=clan, role=role, joined_at=joined_at)
        connection.execute(row)
        self.settle(connection, clan)

    def drop(self, connection: Connection, clan: str, ids: Collection[str]) -> list[str]:
        """Returns those of them who were members."""
        removal = delete(members).where(members.c.user_id.in_(ids), members.c.clan == clan)
        gone = list(connection.scalars(removal.returning(members.c.user_id)))
        for user in gone:
            self.applications.hide_from(connection, user)
            self.events.emit(connection, ClanLeft(clan, user))
        if gone:
            self.settle(connection, clan, *gone)
        return gone

    def set_role(self, connection: Connection, clan: str, user: str, role: ClanRole) -> None:
        connection.execute(update(members).where(members.c.user_id == user).values(role=role))
        if role == "member":
            self.applications.hide_from(connection, user)
        else:
            self.applications.show_to(connection, clan, user)

    def crown(self, connection: Connection, clan: str, heir: str) -> None:
        """Make a member the owner, and any owner before them a plain member."""
        if before := owner_of(connection, clan):
            self.set_role(connection, clan, before, "member")
        self.set_role(connection, clan, heir, "owner")
        self.news.write(connection, heir, clan, "You are now the owner of {clan}.")

    def settle(self, connection: Connection, clan: str, *also_tell: str) -> None:
        """End a change: hand the clan on or close it if need be, count its members, tell them."""
        everyone = members_of(connection, clan)
        people = [row for row in everyone if row.owner is None]
        if not people:
            self.close(connection, clan, "Your clan has closed.", *also_tell)
            return
        # Someone whom the hall has banned owns a clan only while nobody else can.
        first = next((row for row in people if not row.banned), people[0])
        if first.role != "owner":
            self.crown(connection, clan, first.id)
        connection.execute(update(clans).where(clans.c.id == clan).values(size=len(everyone)))
        self.news.changed(connection, clan, *also_tell)

    def close(self, connection: Connection, clan: str, words: str, *also_tell: str) -> None:
        """`words` go to the members' inboxes, but not to those of `also_tell`."""
        # First, so that a line of chat that is being stored is either refused or deleted here.
        connection.execute(delete(clans).where(clans.c.id == clan))
        asking = select(requests.c.user_id).where(requests.c.clan == clan)
        for user in connection.scalars(asking).all():
            self.applications.remove(connection, user)
            self.news.write(connection, user, None, "The clan that you asked to join has closed.")
        ids = [row.id for row in members_of(connection, clan)]
        self.news.changed(connection, clan, *also_tell)
        for table in (members, name_keys, bans, lines):
            connection.execute(delete(table).where(table.c.clan == clan))
        for user in ids:
            if user not in also_tell:
                self.news.write(connection, user, None, words)
        self.events.emit(
            connection, ClanClosed(clan, ids, [each for each in also_tell if each not in ids])
        )
