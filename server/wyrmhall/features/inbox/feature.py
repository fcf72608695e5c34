"""Declares the inbox, and tells a user's sockets of its changes."""

from dataclasses import dataclass

from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.events import EventHandler
from wyrmhall.users.inbox import Inbox, ItemAdded, ItemsGone
from wyrmhall_protocol.topics.inbox import ItemArrived, Items, ItemsRemoved, ListInbox


@dataclass(frozen=True, slots=True)
class InboxFeature:
    online: OnlineUsers
    inbox: Inbox

    def declare(self) -> Feature:
        return Feature(
            requests={ListInbox: self._list},
            events=[
                EventHandler("inbox.added", ItemAdded, self._added),
                EventHandler("inbox.gone", ItemsGone, self._gone),
            ],
        )

    async def _list(self, session: Session, request: ListInbox) -> Items:
        return {"items": await self.inbox.of(session.me["id"])}

    async def _added(self, added: ItemAdded) -> None:
        if item := await self.inbox.find(added.user, added.item):
            self.online.push(added.user, ItemArrived(type="inbox_item", item=item))

    async def _gone(self, gone: ItemsGone) -> None:
        self.online.push(gone.user, ItemsRemoved(type="inbox_removed", ids=gone.items))
