"""Declares the inbox, and handles its requests and events."""

from dataclasses import dataclass

from wyrmhall.cluster import Cluster
from wyrmhall.features.inbox.delivery import Delivery, InboxChanged, InboxReplaced
from wyrmhall.features.inbox.tidying import Tidying
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.timers import RepeatingTimer
from wyrmhall.users.events import GuestCarried, UserBanned, UserBlocked
from wyrmhall.users.inbox import Inbox, ItemAdded, ItemsGone, ItemsRead
from wyrmhall_protocol.topics.inbox import DismissItems, Items, ListInbox, MarkRead


@dataclass(frozen=True, slots=True)
class InboxFeature:
    settings: Settings
    cluster: Cluster
    inbox: Inbox
    delivery: Delivery
    tidying: Tidying

    def declare(self) -> Feature:
        delivery, tidying = self.delivery, self.tidying
        return Feature(
            requests={ListInbox: self._list, MarkRead: self._mark, DismissItems: self._dismiss},
            messages={InboxChanged: delivery.receive, InboxReplaced: delivery.receive_replaced},
            events=[
                EventHandler("inbox.added", ItemAdded, self._added),
                EventHandler("inbox.read", ItemsRead, self._changed),
                EventHandler("inbox.gone", ItemsGone, self._changed),
                EventHandler("inbox.carried", GuestCarried, self._carried),
                EventHandler("inbox.blocked", UserBlocked, self._blocked),
                EventHandler("inbox.banned", UserBanned, tidying.withdraw_invitations),
            ],
            timers=[RepeatingTimer("inbox.age_out", self.settings.cleanup_ms, tidying.age_out)],
            repairs=[delivery.repair],
            on_offline=[delivery.forget],
        )

    async def _list(self, session: Session, request: ListInbox) -> Items:
        return {"items": await self.delivery.answer(session.me["id"])}

    async def _mark(self, session: Session, request: MarkRead) -> None:
        user = session.me["id"]
        await self.inbox.store.write(lambda c: self.inbox.mark_read(c, user, request.ids))

    async def _dismiss(self, session: Session, request: DismissItems) -> None:
        user = session.me["id"]
        await self.inbox.store.write(lambda c: self.inbox.dismiss(c, user, request.ids))

    async def _added(self, added: ItemAdded) -> Effect:
        news = InboxChanged(added.user, [added.item], arrived=True)
        self.cluster.send_to_users([added.user], news)
        return await self.tidying.tidy(added.user)

    async def _changed(self, change: ItemsRead | ItemsGone) -> None:
        self.cluster.send_to_users([change.user], InboxChanged(change.user, change.items))

    async def _blocked(self, block: UserBlocked) -> Effect:
        return await self.tidying.tidy(block.user, block.blocked)

    async def _carried(self, carried: GuestCarried) -> Effect:
        """The guest's items are the heir's already, and the heir's sockets have yet to hear."""
        self.cluster.send_to_users([carried.heir], InboxReplaced(carried.heir))
        return await self.tidying.tidy(carried.heir)
