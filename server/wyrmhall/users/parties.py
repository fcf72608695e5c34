"""Who is in which party. The parties feature changes these rows, and the queue reads them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from sqlalchemy import BigInteger, Column, Connection, Integer, Row, Table, Text, select, update

from wyrmhall.ids import hashed
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import chunks
from wyrmhall.users.directory import public_user, users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import DAY_MS

IDLE_MS = DAY_MS
"""A party ends this long after it last invited, was joined or queued."""

members = Table(
    "party_members",
    metadata,
    user_column(primary_key=True),
    Column("party", Text, nullable=False, index=True),
    # The member with the lowest place leads, so a party has a leader however its rows go.
    Column("place", Integer, nullable=False),
    # New at each joining, so that leaving and coming back is a change too.
    Column("stamp", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)


class RosterChanged(Struct):
    """A stored event: a party's members or invitations have changed."""

    party: str
    users: list[str]
    """Its members before the change and after it."""


@dataclass(frozen=True, slots=True)
class Roster:
    """Whoever changes a party's members holds the locks on all of their `users` rows."""

    party: str
    members: list[User]
    version: str
    """It differs after any change of members."""
    expires_at: int

    @property
    def ids(self) -> list[str]:
        return [member["id"] for member in self.members]

    @property
    def queues_as(self) -> str | None:
        """The version in its ticket. Until someone joins, its leader queues as anyone does."""
        return self.version if len(self.members) > 1 else None

    @property
    def leader(self) -> str:
        return self.members[0]["id"]


def roster_of(connection: Connection, user: str) -> Roster | None:
    return rosters_of(connection, [user]).get(user)


def rosters_of(connection: Connection, ids: Sequence[str]) -> dict[str, Roster]:
    """The parties of these users, under the id of each of their members."""
    own = members.alias("own")
    found = [
        roster
        for some in chunks(ids)
        for roster in _rosters(connection, select(own.c.party).where(own.c.user_id.in_(some)))
    ]
    return {user: roster for roster in found for user in roster.ids}


def find_roster(connection: Connection, party: str) -> Roster | None:
    return next(iter(_rosters(connection, [party])), None)


def keep_party(connection: Connection, party: str, until: int) -> None:
    """Lock its members first."""
    sooner = members.c.party == party, members.c.expires_at < until
    connection.execute(update(members).where(*sooner).values(expires_at=until))


def _rosters(connection: Connection, parties: Any) -> list[Roster]:
    query = select(members, *users.c["id", "name", "owned_name", "owner"]).join_from(
        members, users, users.c.id == members.c.user_id
    )
    rows: defaultdict[str, list[Row[Any]]] = defaultdict(list)
    found = connection.execute(query.where(members.c.party.in_(parties)))
    for row in sorted(found, key=lambda row: row.place):
        rows[row.party].append(row)
    return [
        Roster(
            party=party,
            members=[public_user(row) for row in own],
            version=hashed(" ".join(row.id + row.stamp for row in own))[:20],
            expires_at=max(row.expires_at for row in own),
        )
        for party, own in rows.items()
    ]
