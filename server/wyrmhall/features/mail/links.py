"""The links that confirm an address or reset a password. Only their tokens' hashes are stored."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.outbox import Draft, Outbox
from wyrmhall.features.mail.rows import links
from wyrmhall.features.mail.smtp import Smtp
from wyrmhall.ids import hashed, unguessable
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.users.directory import Account, users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.password_salts import salt_of
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

Purpose = Literal["confirm", "reset"]

LIFE_MS: dict[Purpose, int] = {"confirm": DAY_MS, "reset": HOUR_MS}
TOKEN_LENGTH = 32


@dataclass(frozen=True, slots=True)
class Link:
    id: str
    purpose: Purpose
    address: str
    account: Account


def token_in(pasted: str) -> str:
    """Without what a mail program may have added to a link's end, such as ">."."""
    return "".join(filter(str.isalnum, pasted)).lower()


class Links:
    def __init__(
        self, clock: Clock, store: Store, timers: Timers, smtp: Smtp, letters: Letters
    ) -> None:
        self._clock = clock
        self._store = store
        self._timers = timers
        self._letters = letters
        self._outbox = Outbox("mail.send_link", self._compose, clock, store, timers, smtp)
        self._expiry = Timer("mail.expire_link", self._expire)
        self.timers = [self._outbox.timer, self._expiry]

    def add(
        self, connection: Connection, purpose: Purpose, account: Account, address: str, send: bool
    ) -> None:
        """The caller must have locked the user."""
        link, user = unguessable(), account.user["id"]
        row = insert(links).values(id=link, user_id=user, purpose=purpose, address=address)
        salt = salt_of(account.password_hash)
        expires_at = self._expire_later(connection, link, purpose)
        connection.execute(row.values(expires_at=expires_at, password_salt=salt))
        if send:
            self._outbox.put(connection, link, user)

    def void(self, connection: Connection, user: str, *which: ColumnElement[bool]) -> None:
        connection.execute(delete(links).where(links.c.user_id == user, *which))

    def find(self, connection: Connection, token: str, purpose: Purpose | None = None) -> Link:
        found = self._live(connection, links.c.hash == hashed(token_in(token)))
        if not found or purpose not in (None, found[0].purpose):
            raise Refusal("not_found", "the link is wrong, used or expired")
        if found[0].account.banned:
            raise Refusal("forbidden", "this user is banned")
        return found[0]

    def lock(self, connection: Connection, token: str, purpose: Purpose) -> Link:
        """As `find`, and nothing can void the link until the commit."""
        user = self.find(connection, token, purpose).account.user["id"]
        lock_users(connection, users.c.id == user)
        return self.find(connection, token, purpose)

    def awaiting_confirmation(self, connection: Connection, user: str) -> set[str]:
        found = self._live(connection, links.c.user_id == user, links.c.purpose == "confirm")
        return {link.address for link in found}

    def _live(self, connection: Connection, *which: ColumnElement[bool]) -> list[Link]:
        own = links.c.id.label("link"), *links.c["purpose", "address", "password_salt"]
        query = select(users, *own).join_from(links, users, links.c.user_id == users.c.id)
        rows = connection.execute(query.where(*which, links.c.expires_at > self._clock.now()))
        return [
            Link(row.link, row.purpose, row.address, Account.of(row))
            for row in rows
            if salt_of(row.password_hash) == row.password_salt
        ]

    async def _compose(self, letter: str) -> Draft | None:
        found = await self._store.read(lambda c: self._live(c, links.c.id == letter))
        if not found or found[0].account.banned:
            return None
        link, token = found[0], unguessable(TOKEN_LENGTH)
        write = self._letters.confirmation if link.purpose == "confirm" else self._letters.reset
        written = write(link.address, link.account.user["name"], token, LIFE_MS[link.purpose])
        return Draft(written, partial(self._record, link, token))

    def _record(self, link: Link, token: str, connection: Connection) -> bool:
        """A letter that was held up still gives its reader the whole time."""
        expires_at = self._expire_later(connection, link.id, link.purpose)
        change = update(links).values(hash=hashed(token), expires_at=expires_at)
        return bool(connection.execute(change.where(links.c.id == link.id)).rowcount)

    def _expire_later(self, connection: Connection, link: str, purpose: Purpose) -> int:
        expires_at = self._clock.now() + LIFE_MS[purpose]
        self._timers.set(connection, self._expiry.name, link, expires_at)
        return expires_at

    async def _expire(self, link: str) -> Effect:
        return lambda connection: connection.execute(
            delete(links).where(links.c.id == link)
        ).close()
