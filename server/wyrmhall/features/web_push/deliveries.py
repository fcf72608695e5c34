"""Decides which items are pushed, and tries again until a service has taken each.

Every attempt is a stored timer. It sets the next one before it sends, and an answer cancels that.
So a crash loses nothing, and no timer waits for a service.
"""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from wyrmhall.background import Background
from wyrmhall.clock import HOUR_MS, MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.web_push.alerts import Alert, alert_for
from wyrmhall.features.web_push.courier import Courier, Receipt
from wyrmhall.features.web_push.subscriptions import Subscription, Subscriptions
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.users.inbox import Inbox, ItemAdded
from wyrmhall_protocol.errors import Refusal

TIMER = "web_push.send"
GRACE_MS = 3_000
"""How long a connected user's client has to say that they have seen an item."""
PAUSES_MS = (30_000, 2 * MINUTE_MS, 10 * MINUTE_MS, HOUR_MS)
"""Between attempts. The first is longer than a push may take."""
_SEEN_MS = 5 * MINUTE_MS


class Attempt(NamedTuple):
    user: str
    item: str
    subscription: str
    number: int = 0

    @property
    def key(self) -> str:
        return msgspec.json.encode(self).decode()


@dataclass(frozen=True, slots=True)
class Deliveries:
    clock: Clock
    background: Background
    store: Store
    timers: Timers
    cluster: Cluster
    inbox: Inbox
    subscriptions: Subscriptions
    courier: Courier

    async def plan(self, added: ItemAdded) -> Effect:
        own = await self.subscriptions.of(added.user)
        if not (wanting := [id for id, each in own.items() if each.wants(added.kind)]):
            return None
        at = self.clock.now() + (GRACE_MS if await self._may_be_looking(added.user) else 0)

        def set_timers(connection: Connection) -> None:
            for id in sorted(wanting):
                self.timers.set(connection, TIMER, Attempt(added.user, added.item, id).key, at)

        return set_timers

    async def attempt(self, key: str) -> Effect:
        attempt = msgspec.json.decode(key, type=Attempt)
        item = await self.inbox.find(attempt.user, attempt.item)
        if item is None or item["read"] or await self._was_seen(attempt.user, attempt.item):
            return None
        to, alert = (
            (await self.subscriptions.of(attempt.user)).get(attempt.subscription),
            alert_for(item),
        )
        if to is None or not to.wants(item["kind"]) or alert.expires_at <= self.clock.now():
            return None

        def begin(connection: Connection) -> None:
            self._set_next(connection, attempt)
            after_commit(connection, lambda: self.background.spawn(self._send(attempt, to, alert)))

        return begin

    async def send_now(self, to: Subscription, alert: Alert) -> Receipt:
        receipt = await self.courier.send(to, alert)
        if receipt.outcome == "gone":
            await self.subscriptions.drop(to.endpoint)
        return receipt

    async def note_seen(self, user: str, item: str) -> None:
        """The cluster may forget it, which costs one needless alert."""
        if await self.subscriptions.of(user) and await self.inbox.find(user, item):
            await self.cluster.count(_seen_key(user, item), _SEEN_MS)

    async def _send(self, attempt: Attempt, to: Subscription, alert: Alert) -> None:
        receipt = await self.send_now(to, alert)
        if receipt.outcome != "unreachable":
            await self.store.write(lambda c: self.timers.cancel(c, TIMER, _after(attempt).key))
        elif wait_ms := min(receipt.retry_after_ms, PAUSES_MS[-1]):
            await self.store.write(lambda c: self._set_next(c, attempt, wait_ms))

    def _set_next(self, connection: Connection, attempt: Attempt, at_least_ms: int = 0) -> None:
        if attempt.number < len(PAUSES_MS):
            at = self.clock.now() + max(PAUSES_MS[attempt.number], at_least_ms)
            self.timers.set(connection, TIMER, _after(attempt).key, at)

    # Alerts go on while the cluster is out of reach.

    async def _may_be_looking(self, user: str) -> bool:
        try:
            return bool(await self.cluster.online([user]))
        except Refusal:
            return True

    async def _was_seen(self, user: str, item: str) -> bool:
        try:
            return await self.cluster.count(_seen_key(user, item), _SEEN_MS, 0) > 0
        except Refusal:
            return False


def _after(attempt: Attempt) -> Attempt:
    return attempt._replace(number=attempt.number + 1)


def _seen_key(user: str, item: str) -> str:
    return f"push_seen:{user}:{item}"
