"""Tells an address that it has been replaced or removed, in case a thief did that."""

import msgspec
from sqlalchemy import Connection, false, select

from wyrmhall.clock import Clock
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.outbox import Draft, Outbox
from wyrmhall.features.mail.rows import addresses
from wyrmhall.features.mail.smtp import Smtp
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.users.directory import users


class Notices:
    """A notice's id holds its address, so that no later change to the account can stop it."""

    def __init__(
        self, clock: Clock, store: Store, timers: Timers, smtp: Smtp, letters: Letters
    ) -> None:
        self._store = store
        self._letters = letters
        self._outbox = Outbox("mail.send_notice", self._compose, clock, store, timers, smtp)
        self.timer = self._outbox.timer

    def tell_old_address(self, connection: Connection, user: str) -> None:
        """Call it before the address goes, in the same transaction."""
        if old := connection.scalar(select(addresses.c.address).where(addresses.c.user_id == user)):
            self._outbox.put(connection, msgspec.json.encode([user, old]).decode(), user)

    async def _compose(self, letter: str) -> Draft | None:
        user, old = msgspec.json.decode(letter, type=tuple[str, str])
        named = select(users.c.name).where(users.c.id == user, users.c.banned == false())
        if (name := await self._store.fetch_value(named)) is None:
            return None
        return Draft(self._letters.notice(old, name), lambda _: True)
