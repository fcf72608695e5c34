"""Web Push, as `Client.alerts`."""

from collections.abc import Iterable
from typing import cast

from wyrmhall_client.link import Link
from wyrmhall_protocol.topics import web_push as topic
from wyrmhall_protocol.topics.inbox import ItemKind


class Alerts:
    """Has the user's new inbox items sent to a push service, for as long as this token lasts."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def key(self) -> str:
        """The hall's public key, in Base64url, with which a subscription is made."""
        return cast(str, (await self._link.request(topic.PushKey(0)))["key"])

    async def subscribe(
        self, endpoint: str, p256dh: str, auth: str, *, skip: Iterable[ItemKind] = ()
    ) -> None:
        """Call it again to change `skip`, the kinds that are not sent."""
        keys = topic.PushKeys(p256dh, auth)
        await self._link.request(topic.PushSubscribe(0, endpoint, keys, list(skip)))

    async def unsubscribe(self, endpoint: str) -> None:
        await self._link.request(topic.PushUnsubscribe(0, endpoint))

    async def test(self, endpoint: str) -> topic.PushOutcome:
        """Send a test alert now, and return what the push service did with it."""
        tested = await self._link.request(topic.PushTest(0, endpoint))
        return cast(topic.PushOutcome, tested["outcome"])

    async def seen(self, item: str) -> None:
        """Spare the user's devices the alert for an item that has just been shown to them."""
        await self._link.request(topic.PushSeen(0, item))
