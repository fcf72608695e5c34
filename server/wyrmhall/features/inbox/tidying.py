"""Removes the items that are too many, too old, or from someone who is no longer welcome."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select

from wyrmhall.store.scheduler import Effect
from wyrmhall.users.blocks import blockers_among, blocks_made_by
from wyrmhall.users.events import UserBanned
from wyrmhall.users.inbox import Inbox
from wyrmhall.users.inbox_rows import INVITATIONS, MOST, OF_GAMES, items

_BATCH = 100


@dataclass(frozen=True, slots=True)
class Tidying:
    inbox: Inbox

    async def tidy(self, *users: str) -> Effect:
        """It runs after the commit of each addition, so the last of a race sees all the others."""
        unwanted = await self.inbox.store.read(
            lambda connection: {user: self._unwanted(connection, user) for user in users}
        )

        def effect(connection: Connection) -> None:
            for user, ids in unwanted.items():
                if ids:
                    own = items.c.user_id == user, items.c.item_id.in_(ids)
                    self.inbox.remove_where(connection, *own)

        return effect

    def _unwanted(self, connection: Connection, user: str) -> list[str]:
        own = select(*items.c["item_id", "kind", "sender", "dismissed"]).where(
            items.c.user_id == user, items.c.leaves_at > self.inbox.clock.now()
        )
        rows = connection.execute(own.order_by(items.c.created_at, items.c.item_id.desc())).all()
        unwanted = _unwelcome(connection, user, [row for row in rows if row.kind not in OF_GAMES])
        for kind, most in MOST.items():
            alike = [row for row in rows if row.kind == kind and row.item_id not in unwanted]
            unwanted += _surplus(alike, most)
        return unwanted

    async def withdraw_invitations(self, banned: UserBanned) -> Effect:
        theirs = items.c.sender == banned.user, items.c.kind.in_(sorted(INVITATIONS))
        return lambda connection: self.inbox.remove_where(connection, *theirs)

    async def age_out(self) -> None:
        job = partial(self._remove_oldest, self.inbox.clock.now())
        while await self.inbox.store.write(job) == _BATCH:
            pass

    def _remove_oldest(self, now: int, connection: Connection) -> int:
        due = select(items.c.leaves_at).where(items.c.leaves_at <= now)
        if times := connection.scalars(due.order_by(items.c.leaves_at).limit(_BATCH)).all():
            self.inbox.remove_where(connection, items.c.leaves_at <= times[-1])
        return len(times)


def _unwelcome(connection: Connection, user: str, rows: Sequence[Row[Any]]) -> list[str]:
    """All from a blocked user or one's own former guest, and a blocker's invitations."""
    if not (senders := {row.sender for row in rows} - {None}):
        return []
    shut_out = {user, *(blocked for _, blocked in blocks_made_by(connection, [user]))}
    blockers = blockers_among(connection, user, senders)
    return [
        row.item_id
        for row in rows
        if row.sender in shut_out or (row.sender in blockers and row.kind in INVITATIONS)
    ]


def _surplus(oldest_first: list[Row[Any]], most: int) -> list[str]:
    """Dismissed items go first, and then the oldest from whoever has sent the most."""
    kept, surplus = list(oldest_first), []
    while len(kept) > most:
        sent = Counter(row.sender for row in kept)
        least_wanted = max(kept, key=lambda row: (row.dismissed, sent[row.sender]))
        kept.remove(least_wanted)
        surplus.append(least_wanted.item_id)
    return surplus
