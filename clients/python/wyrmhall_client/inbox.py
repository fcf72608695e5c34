"""`Client.inbox`: what awaits the user."""

from collections.abc import AsyncGenerator, Iterable
from typing import cast

from wyrmhall_client.feeds import Feeds
from wyrmhall_client.link import Link
from wyrmhall_protocol.topics.inbox import MAX_IDS, DismissItems, Item, ListInbox, MarkRead


class Inbox:
    def __init__(self, link: Link, feeds: Feeds) -> None:
        self._link = link
        self._feeds = feeds

    async def items(self) -> list[Item]:
        """Newest first."""
        return cast(list[Item], (await self._link.request(ListInbox(0)))["items"])

    async def mark_read(self, ids: Iterable[str]) -> None:
        await self._send(MarkRead, list(ids))

    async def dismiss(self, ids: Iterable[str]) -> None:
        """Take items out of the inbox without answering them."""
        await self._send(DismissItems, list(ids))

    async def follow(self) -> AsyncGenerator[Item, None]:
        """Each item once: those that wait now, oldest first, and then each as it arrives.

        That includes any that arrive while the connection is down.
        """
        pushes = self._feeds.open(["inbox_item", "inbox_removed", "link"])
        given: dict[str, int] = {}
        news = (await self.items())[::-1]
        while True:
            for item in news:
                if given.get(item["id"]) != item["created_at"]:
                    given[item["id"]] = item["created_at"]
                    yield item
            if (push := await anext(pushes, None)) is None:
                return
            news = [push["item"]] if "item" in push else []
            for gone in push.get("ids", ()):
                given.pop(gone, None)
            if push.get("connected"):
                news = (await self.items())[::-1]

    async def _send(self, kind: type[MarkRead | DismissItems], ids: list[str]) -> None:
        for start in range(0, len(ids), MAX_IDS):
            await self._link.request(kind(0, ids[start : start + MAX_IDS]))
