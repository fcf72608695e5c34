"""The open challenges. Each has its table's id, and its rows go when that starts or is aborted."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Integer,
    Table,
    Text,
    delete,
    or_,
    select,
    union,
)

from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import tables
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.topics.challenges import Invitee, OpenChallenge

KEY_PREFIX = "challenge:"
"""Begins the key of a challenge's table, by which it is known after these rows have gone."""
MAX_LISTED = 100

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    user_column(index=True),
    # Whether its game may start only with everyone there.
    Column("live", Boolean, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

invitees = Table(
    "challenge_invitees",
    metadata,
    Column("challenge", Text, primary_key=True),
    user_column(primary_key=True, index=True),
    Column("seat", Integer, nullable=False),
    Column("partner", Boolean, nullable=False),
    Column("outcome", Text),
    Column("reason", Text),
    # Whether they have been told that the others are waiting for them.
    Column("called", Boolean, nullable=False),
)

readies = Table(
    "challenge_readies",
    metadata,
    Column("challenge", Text, primary_key=True),
    user_column(primary_key=True, index=True),
)

STILL_IN = or_(invitees.c.outcome.is_(None), invitees.c.outcome == "accepted")


def is_in(invitee: Invitee) -> bool:
    """Whether they have accepted, or still may."""
    return invitee.get("answer", "accepted") == "accepted"


def without_reasons(invited: list[Invitee]) -> list[Invitee]:
    copies = [each.copy() for each in invited]
    for each in copies:
        each.pop("reason", None)
    return copies


def load(connection: Connection, ids: Collection[str]) -> list[OpenChallenge]:
    """Newest first."""
    made = (
        select(challenges.c.expires_at, tables.c.listing, users)
        .join_from(challenges, users, users.c.id == challenges.c.user_id)
        .join(tables, tables.c.id == challenges.c.id)
        .where(challenges.c.id.in_(ids))
    )
    found: dict[str, OpenChallenge] = {}
    for row in connection.execute(made).all():
        listing = decode_listing(row.listing)
        found[listing["id"]] = OpenChallenge(
            id=listing["id"],
            user=public_user(row),
            listing=listing,
            invited=[],
            expires_at=row.expires_at,
        )
    for challenge, invitee in _invited(connection, found):
        found[challenge]["invited"].append(invitee)
    return sorted(found.values(), key=lambda each: -each["listing"]["created_at"])


def invited_to(connection: Connection, challenge: str) -> list[Invitee]:
    return [invitee for _, invitee in _invited(connection, [challenge])]


def _invited(connection: Connection, ids: Collection[str]) -> list[tuple[str, Invitee]]:
    query = select(invitees, users).join_from(invitees, users, users.c.id == invitees.c.user_id)
    rows = connection.execute(query.where(invitees.c.challenge.in_(list(ids)))).all()
    found = []
    for row in sorted(rows, key=lambda row: row.seat):
        invitee = Invitee(user=public_user(row), seat=row.seat)
        if row.partner:
            invitee["partner"] = True
        if row.outcome is not None:
            invitee["answer"] = row.outcome
        if row.reason is not None:
            invitee["reason"] = row.reason
        found.append((row.challenge, invitee))
    return found


def lock(connection: Connection, challenge: str) -> bool:
    """Whether it is open. If so, it stays as it is until the transaction ends."""
    # Its people first: signing in and deleting an account reach these rows in another order.
    host = select(challenges.c.user_id).where(challenges.c.id == challenge)
    people = union(host, select(invitees.c.user_id).where(invitees.c.challenge == challenge))
    lock_users(connection, users.c.id.in_(connection.scalars(people).all()))
    query = select(challenges.c.id).where(challenges.c.id == challenge).with_for_update()
    return connection.scalar(query) is not None


def forget(connection: Connection, challenge: str) -> None:
    for column in (challenges.c.id, invitees.c.challenge, readies.c.challenge):
        connection.execute(delete(column.table).where(column == challenge))


@dataclass(frozen=True, slots=True)
class ChallengeRows:
    store: Store

    async def find(self, challenge: str) -> OpenChallenge | None:
        found = await self.store.read(lambda connection: load(connection, [challenge]))
        return found[0] if found else None

    async def is_live(self, table: str) -> bool | None:
        """`None` if the table is no open challenge's."""
        query = select(challenges.c.live).where(challenges.c.id == table)
        live: bool | None = await self.store.fetch_value(query)
        return live

    async def of(self, *ids: str) -> list[OpenChallenge]:
        """Those that these users have made, have accepted or may accept."""
        made = select(challenges.c.id).where(challenges.c.user_id.in_(ids))
        asked = select(invitees.c.challenge).where(invitees.c.user_id.in_(ids), STILL_IN)
        own = union(made, asked).limit(MAX_LISTED * len(ids))
        return await self.store.read(
            lambda connection: load(connection, list(connection.scalars(own)))
        )

    async def made_the_table(self, table: str) -> bool:
        """Whether a challenge did, however long ago."""
        key = await self.store.fetch_value(select(tables.c.key).where(tables.c.id == table))
        return key is not None and key.startswith(KEY_PREFIX)
