"""The digest: a user's unread inbox by e-mail, at most once a day and only when there is news."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, false, select, true, update

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.outbox import Draft, Outbox
from wyrmhall.features.mail.rows import addresses
from wyrmhall.features.mail.smtp import Smtp
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.users.directory import users
from wyrmhall.users.inbox import Inbox, ItemAdded
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.inbox import Item

UNREAD_MS = 15 * MINUTE_MS
"""How long an item must stay unread, so that someone who is in the hall is sent nothing."""


@dataclass(frozen=True, slots=True)
class _News:
    subscriber: Row[Any]
    items: list[Item]
    due_at: int


class Digests:
    """A digest's id in the outbox is its user's, so only one can wait."""

    def __init__(
        self, clock: Clock, store: Store, timers: Timers, smtp: Smtp, letters: Letters, inbox: Inbox
    ) -> None:
        self._clock = clock
        self._store = store
        self._timers = timers
        self._letters = letters
        self._inbox = inbox
        self._outbox = Outbox("mail.send_digest", self._compose, clock, store, timers, smtp)
        self._timer = Timer("mail.digest", self._look)
        self.timers = [self._outbox.timer, self._timer]

    async def item_added(self, event: ItemAdded) -> Effect:
        return await self._look(event.user)

    def look_now(self, connection: Connection, user: str) -> None:
        """For what was unread before the digest was turned on."""
        self._look_at(user, self._clock.now(), connection)

    async def _look(self, user: str) -> Effect:
        if (news := await self._news(user)) is None:
            return None
        if news.due_at <= self._clock.now():
            return partial(self._send, user)
        return partial(self._look_at, user, news.due_at)

    def _send(self, user: str, connection: Connection) -> None:
        # In case the SMTP server is down for longer than the outbox keeps trying.
        self._look_at(user, self._clock.now() + DAY_MS, connection)
        self._outbox.put(connection, user, user)

    def _look_at(self, user: str, at: int, connection: Connection) -> None:
        self._timers.set(connection, self._timer.name, user, at)

    async def _news(self, user: str) -> _News | None:
        query = select(addresses, users.c.name).where(addresses.c.user_id == user)
        query = query.join_from(addresses, users, users.c.id == addresses.c.user_id)
        wanted = addresses.c.digest == true(), users.c.banned == false()
        if not (found := await self._store.fetch_rows(query.where(*wanted))):
            return None
        subscriber = found[0]
        items = [item for item in await self._inbox.of(user) if not item["read"]]
        new = [
            item["created_at"] for item in items if item["created_at"] > subscriber.digest_covers
        ]
        if not new:
            return None
        due_at = max(min(new) + UNREAD_MS, subscriber.digest_sent_at + DAY_MS)
        return _News(subscriber, items, due_at)

    async def _compose(self, user: str) -> Draft | None:
        news, now = await self._news(user), self._clock.now()
        if news is None:
            return None
        if news.due_at > now:
            # The item that made it due has gone, and a younger one remains.
            await self._store.write(partial(self._look_at, user, news.due_at))
            return None
        row, sent_at = news.subscriber, addresses.c.digest_sent_at
        letter = self._letters.digest(row.address, row.name, row.unsubscribe_token, news.items, now)
        own = update(addresses).where(
            addresses.c.user_id == user, addresses.c.address == row.address
        )
        covers = max(item["created_at"] for item in news.items)

        def record(connection: Connection) -> bool:
            """It counts as sent from here on, so that a crash cannot double it."""
            at = self._clock.now()
            # For an item that has come since the letter was written.
            self._look_at(user, at + DAY_MS, connection)
            unsent = own.where(sent_at == row.digest_sent_at, addresses.c.digest == true())
            sent = unsent.values(digest_sent_at=at, digest_covers=covers)
            return bool(connection.execute(sent).rowcount)

        before = own.values(digest_sent_at=row.digest_sent_at, digest_covers=row.digest_covers)
        return Draft(letter, record, lambda connection: connection.execute(before).close())
