"""The rules of who joins and leaves a party. Each method runs in its caller's transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, select, union_all

from wyrmhall.clock import Clock
from wyrmhall.features.parties.invitations import Invitations, invitations, parties_inviting
from wyrmhall.ids import unguessable
from wyrmhall.store.events import Events
from wyrmhall.users.blocks import any_block
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_names, lock_users
from wyrmhall.users.parties import (
    IDLE_MS,
    Roster,
    RosterChanged,
    find_roster,
    keep_party,
    members,
    roster_of,
    rosters_of,
)
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.parties import MAX_PARTY, Party

EXPIRED_AT_ONCE = 100


class PartyDisturbed(Struct):
    """A stored event: the party's rows were changed elsewhere, and may now break its rules."""

    party: str


def announce(events: Events, connection: Connection, ids: Sequence[str]) -> None:
    """Tell these users' parties of a change that was made elsewhere, such as a deleted account."""
    inviting = (parties_inviting(connection, user) for user in ids)
    for party in _parties_of(connection, ids).union(*inviting):
        events.emit(connection, RosterChanged(party, _member_ids(connection, party)))
        events.emit(connection, PartyDisturbed(party))


@dataclass(frozen=True, slots=True)
class Membership:
    clock: Clock
    events: Events
    invitations: Invitations

    def party_of(self, connection: Connection, user: str) -> Party | None:
        if (roster := roster_of(connection, user)) is None:
            return None
        return Party(
            id=roster.party,
            leader=roster.leader,
            members=roster.members,
            invited=list(self.invitations.invited(connection, roster.party).values()),
            expires_at=roster.expires_at,
        )

    def invite(self, connection: Connection, user: str, other: str) -> str:
        """Returns the party's id."""
        with self._changing(connection, [user, other]):
            if not (_is_active(connection, user) and _is_active(connection, other)):
                raise Refusal("not_found", "that player cannot be invited")
            roster = roster_of(connection, user)
            party, ids = (roster.party, roster.ids) if roster else (unguessable(), [user])
            _require_leader(roster, user)
            invited = self.invitations.invited(connection, party)
            if other in ids or other in invited:
                return party
            if len(ids) + len(invited) >= MAX_PARTY:
                limit = f"a party has at most {MAX_PARTY} people, counting those who are invited"
                raise Refusal("rate_limited", limit)
            _require_no_block(connection, other, ids)
            if roster is None:
                self._add(connection, party, user)
            self.invitations.add(connection, party, other, user)
            keep_party(connection, party, self.clock.now() + IDLE_MS)
            return party

    def join(self, connection: Connection, user: str, party: str) -> str | None:
        """Returns who had invited them, unless they were a member already."""
        with self._changing(connection, [user], [party]):
            roster = find_roster(connection, party)
            if roster and user in roster.ids:
                return None
            if roster is None or user not in self.invitations.invited(connection, party):
                raise Refusal("forbidden", "you have no invitation to that party, or it has ended")
            _require_no_block(connection, user, roster.ids)
            self.invitations.remove(connection, party, user)
            if before := roster_of(connection, user):
                self._drop(connection, before.party, user)
            self._add(connection, party, user)
            keep_party(connection, party, max(roster.expires_at, self.clock.now() + IDLE_MS))
            return roster.leader

    def decline(self, connection: Connection, user: str, party: str) -> None:
        with self._changing(connection, [user], [party]):
            self.invitations.remove(connection, party, user)

    def leave(self, connection: Connection, user: str, party: str | None = None) -> None:
        with self._changing(connection, [user]):
            if (roster := roster_of(connection, user)) and party in (None, roster.party):
                self._drop(connection, roster.party, user)

    def remove(self, connection: Connection, user: str, other: str) -> None:
        with self._changing(connection, [user]):
            if roster := roster_of(connection, user):
                _require_leader(roster, user)
                self._drop(connection, roster.party, other)

    def part_blocked(self, connection: Connection, user: str) -> None:
        """Part a user from all with whom they have a block. A leader stays, and others leave."""
        inviting = parties_inviting(connection, user)
        with self._changing(connection, [user], inviting):
            for party in inviting:
                ids = _member_ids(connection, party)
                # A guest's invitation may have passed to an heir who is a member already.
                if user in ids or any_block(connection, [user], ids):
                    self.invitations.remove(connection, party, user)
            if (roster := roster_of(connection, user)) is None:
                return
            if user != roster.leader and any_block(connection, [user], roster.ids):
                self._drop(connection, roster.party, user)
                return
            for other in (*roster.ids, *self.invitations.invited(connection, roster.party)):
                if any_block(connection, [user], [other]):
                    self._drop(connection, roster.party, other)

    def welcome_heir(self, connection: Connection, heir: str) -> None:
        """They may have taken over a guest's place or invitations, and have blocks of their own."""
        self.part_blocked(connection, heir)
        announce(self.events, connection, [heir])

    def restore(self, connection: Connection, party: str) -> None:
        """End the invitations of someone who has gone, and the party if it is left too small."""
        with self._changing(connection, [], [party]):
            self.invitations.keep_only_from(connection, party, _member_ids(connection, party))

    def expel(self, connection: Connection, user: str) -> None:
        """Take a user out of their party, and end their invitations."""
        inviting = parties_inviting(connection, user)
        with self._changing(connection, [user], inviting):
            own = roster_of(connection, user)
            for party in (*inviting, *([own.party] if own else ())):
                self._drop(connection, party, user)

    def expired(self, connection: Connection) -> list[str]:
        """Some of the parties that have expired, or that have an invitation which has."""
        due = [
            select(rows.c.party).where(rows.c.expires_at <= self.clock.now()).limit(EXPIRED_AT_ONCE)
            for rows in (members, invitations)
        ]
        found = connection.scalars(union_all(*(select(each.subquery()) for each in due)))
        return sorted(set(found))

    def expire(self, connection: Connection, parties: Sequence[str]) -> None:
        with self._changing(connection, [], parties, always_tell=True):
            for party in parties:
                self.invitations.remove_expired(connection, party)
                idle = members.c.party == party, members.c.expires_at <= self.clock.now()
                connection.execute(delete(members).where(*idle))

    @contextmanager
    def _changing(
        self,
        connection: Connection,
        ids: Sequence[str],
        parties: Sequence[str] = (),
        *,
        always_tell: bool = False,
    ) -> Iterator[None]:
        """Lock these users, their parties and these parties. Afterwards, announce what changed."""
        # Changes take turns, since which members one must lock depends on the one before.
        lock_names(connection, ["\nparties"])
        touched = _parties_of(connection, ids).union(parties)
        before = {party: self._state(connection, party) for party in touched}
        # The invited too: signing in and deleting an account reach their rows in another order.
        everyone = set(ids).union(*(joined + invited for joined, invited in before.values()))
        lock_users(connection, users.c.id.in_(everyone))
        yield
        for party in sorted(touched | _parties_of(connection, ids)):
            joined, invited = self._state(connection, party)
            if len(joined) == 1 and not invited:
                self._drop(connection, party, joined.pop())
            earlier = before.get(party, ([], []))
            if always_tell or (joined, invited) != earlier:
                self.events.emit(connection, RosterChanged(party, sorted({*earlier[0], *joined})))

    def _state(self, connection: Connection, party: str) -> tuple[list[str], list[str]]:
        return _member_ids(connection, party), list(self.invitations.invited(connection, party))

    def _add(self, connection: Connection, party: str, user: str) -> None:
        last = connection.scalar(select(func.max(members.c.place)).where(members.c.party == party))
        row = insert(members).values(
            user_id=user, party=party, place=(last or 0) + 1, stamp=unguessable(), expires_at=0
        )
        connection.execute(row)

    def _drop(self, connection: Connection, party: str, user: str) -> None:
        """The invitations that they sent go too, since the invited may not know the next leader."""
        connection.execute(
            delete(members).where(members.c.user_id == user, members.c.party == party)
        )
        self.invitations.remove(connection, party, user)
        self.invitations.remove_from(connection, party, user)


def _member_ids(connection: Connection, party: str) -> list[str]:
    roster = find_roster(connection, party)
    return roster.ids if roster else []


def _parties_of(connection: Connection, ids: Sequence[str]) -> set[str]:
    return {roster.party for roster in rosters_of(connection, ids).values()}


def _is_active(connection: Connection, user: str) -> bool:
    return connection.scalar(select(users.c.banned).where(users.c.id == user)) is False


def _require_leader(roster: Roster | None, user: str) -> None:
    if roster and roster.leader != user:
        raise Refusal("forbidden", "only the party's leader can invite and remove people")


def _require_no_block(connection: Connection, user: str, others: Sequence[str]) -> None:
    if any_block(connection, [user], others):
        raise Refusal("forbidden", "you and one of these players cannot play together")
