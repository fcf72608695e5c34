"""The invitations to parties. Each has an item in its user's inbox for as long as it stands."""

from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Table,
    Text,
    delete,
    insert,
    select,
)

from wyrmhall.clock import Clock
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall.users.parties import IDLE_MS
from wyrmhall_protocol.documents import User

invitations = Table(
    "party_invitations",
    metadata,
    user_column(primary_key=True),
    Column("party", Text, primary_key=True, index=True),
    user_column("sender", index=True, exported=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)


@dataclass(frozen=True, slots=True)
class Invitations:
    clock: Clock
    inbox: Inbox

    def add(self, connection: Connection, party: str, user: str, sender: str) -> None:
        self.remove(connection, party, user)
        until = self.clock.now() + IDLE_MS
        row = {"user_id": user, "party": party, "sender": sender, "expires_at": until}
        connection.execute(insert(invitations).values(row))
        item = NewItem(
            id=_item_id(party),
            kind="party_invite",
            words="{user} invites you to a party, to look for games together.",
            sender=sender,
            party=party,
            expires_at=until,
        )
        self.inbox.add(connection, user, item)

    def invited(self, connection: Connection, party: str) -> dict[str, User]:
        """By id, in the order in which they were invited."""
        query = select(users, invitations.c.expires_at).where(
            invitations.c.party == party, invitations.c.user_id == users.c.id
        )
        rows = sorted(connection.execute(query), key=lambda row: (row.expires_at, row.id))
        return {row.id: public_user(row) for row in rows if row.expires_at > self.clock.now()}

    def remove(self, connection: Connection, party: str, user: str) -> None:
        self._remove(connection, party, invitations.c.user_id == user)

    def remove_from(self, connection: Connection, party: str, sender: str) -> None:
        self._remove(connection, party, invitations.c.sender == sender)

    def keep_only_from(self, connection: Connection, party: str, senders: list[str]) -> None:
        self._remove(connection, party, invitations.c.sender.not_in(senders))

    def remove_expired(self, connection: Connection, party: str) -> None:
        self._remove(connection, party, invitations.c.expires_at <= self.clock.now())

    def _remove(self, connection: Connection, party: str, which: ColumnElement[bool]) -> None:
        removal = delete(invitations).where(invitations.c.party == party, which)
        for user in connection.scalars(removal.returning(invitations.c.user_id)).all():
            self.inbox.remove(connection, user, _item_id(party))


def parties_inviting(connection: Connection, user: str) -> list[str]:
    query = select(invitations.c.party).where(invitations.c.user_id == user)
    return list(connection.scalars(query))


def _item_id(party: str) -> str:
    return f"party:{party}"
