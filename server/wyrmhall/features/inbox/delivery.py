"""Tells a user's sockets what changes in their inbox.

A message between nodes only names items. The node that has the sockets reads them, one read at a
time for each user, so a late or repeated message cannot bring back an item that has gone.
"""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import case, func, select

from wyrmhall.background import Background
from wyrmhall.cluster.messages import Message
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.store.store import chunks
from wyrmhall.users.inbox import Inbox
from wyrmhall.users.inbox_rows import items, shown_at
from wyrmhall_protocol.topics.inbox import Item, ItemArrived, ItemsMarked, ItemsRemoved

_TOTALS = select(
    items.c.user_id,
    func.sum(items.c.created_at).label("times"),
    func.sum(case((items.c.read, 1), else_=0)).label("marks"),
)


class InboxChanged(Message):
    user: str
    items: Sequence[str]
    arrived: bool = False


class InboxReplaced(Message):
    """Any of the user's items may have changed."""

    user: str


class _Told(NamedTuple):
    created_at: int
    read: bool


class Delivery:
    def __init__(self, background: Background, online: OnlineUsers, inbox: Inbox) -> None:
        self._background = background
        self._online = online
        self._inbox = inbox
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._told: dict[str, dict[str, _Told]] = {}
        """What the sockets here know, for each user who has asked for their inbox."""

    async def answer(self, user: str) -> list[Item]:
        async with self._turn_of(user):
            listed = await self._inbox.of(user)
            if self._online.is_here(user):
                self._told.setdefault(user, _as_told(listed))
            return listed

    def forget(self, user: str) -> None:
        self._told.pop(user, None)

    def receive(self, change: InboxChanged) -> None:
        if self._online.is_here(change.user):
            self._background.spawn(self._pass_on(change))

    def receive_replaced(self, change: InboxReplaced) -> None:
        if change.user in self._told:
            self._background.spawn(self._catch_up(change.user))

    async def _pass_on(self, change: InboxChanged) -> None:
        async with self._turn_of(change.user):
            found = await self._inbox.of(change.user, change.items)
            self._tell(change.user, change.items, found, change.items if change.arrived else ())

    async def repair(self) -> None:
        """Make good lost messages. Totals are compared, so an unchanged inbox is not read."""
        for some in chunks(list(self._told)):
            query = _TOTALS.where(items.c.user_id.in_(some), shown_at(self._inbox.clock.now()))
            rows = await self._inbox.store.fetch_rows(query.group_by(items.c.user_id))
            stored = {row.user_id: (row.times, row.marks) for row in rows}
            for user in some:
                told = self._told.get(user, {}).values()
                known = sum(each.created_at for each in told), sum(each.read for each in told)
                if stored.get(user, (0, 0)) != known:
                    await self._catch_up(user)

    async def _catch_up(self, user: str) -> None:
        async with self._turn_of(user):
            listed = await self._inbox.of(user)
            if (told := self._told.get(user)) is None:
                return
            now = _as_told(listed)
            changed = {item for item in told | now if told.get(item) != now.get(item)}
            # An id may have gone and come again.
            new = {i for i in now if i not in told or told[i].created_at != now[i].created_at}
            self._tell(user, changed, [item for item in listed if item["id"] in changed], new)

    def _tell(
        self, user: str, changed: Collection[str], found: list[Item], new: Collection[str]
    ) -> None:
        """`found` has those of the changed items that are still in the inbox."""
        present = _as_told(found)
        gone = [item for item in changed if item not in present]
        marked = [item for item, state in present.items() if state.read and item not in new]
        if gone:
            self._send(user, ItemsRemoved(type="inbox_removed", ids=gone))
        if marked:
            self._send(user, ItemsMarked(type="inbox_read", ids=marked))
        for item in reversed(found):
            if item["id"] not in marked:
                self._send(user, ItemArrived(type="inbox_item", item=item))
        if (told := self._told.get(user)) is not None:
            # A mark is no news of an item whose own push was lost, so `repair` must still see that.
            told |= {i: state for i, state in present.items() if i in told or i not in marked}
            for each in gone:
                told.pop(each, None)

    def _send(self, user: str, push: Mapping[str, Any]) -> None:
        for session in self._online.sessions(user):
            session.send(push)

    def _turn_of(self, user: str) -> asyncio.Lock:
        return self._turns.setdefault(user, asyncio.Lock())


def _as_told(listed: list[Item]) -> dict[str, _Told]:
    return {item["id"]: _Told(item["created_at"], item["read"]) for item in listed}
