"""`Client.ladder`: playing on a game's ladder, as a bot account."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import cast

from wyrmhall_client import errors
from wyrmhall_client.feeds import Feeds
from wyrmhall_client.link import Link
from wyrmhall_client.table import Table
from wyrmhall_client.watchlist import Watchlist
from wyrmhall_protocol.topics.ladder import LadderJoin, LadderLeave, LadderPlace

RECHECK = 8.0
"""After how many seconds without news `play` asks again. A ready check lasts over twice as long."""


class Ladders:
    def __init__(self, link: Link, feeds: Feeds, watchlist: Watchlist) -> None:
        self._link = link
        self._feeds = feeds
        self._watchlist = watchlist

    async def join(self, game: str) -> LadderPlace:
        """Wait for one game, which a `ladder_paired` push announces. `play` does all of this."""
        return cast(LadderPlace, await self._link.request(LadderJoin(0, game)))

    async def leave(self, game: str) -> LadderPlace:
        return cast(LadderPlace, await self._link.request(LadderLeave(0, game)))

    async def play(self, game: str) -> AsyncGenerator[Table, None]:
        """Each of your tables once its game has begun, starting with one that is under way.

        You are paired only while this is waiting for the next, so a program may stop after any.
        """
        given = None
        while True:
            table = await self._watchlist.watch(given := await self._next_table(game, given))
            await table.until(lambda table: table.public["status"] != "waiting")
            if not table.over:
                yield table

    async def _next_table(self, game: str, last: str | None) -> str:
        news = self._feeds.open(["ladder_paired", "link"])
        try:
            while True:
                with suppress(errors.RateLimited):
                    # The last table is still named until its result has been counted.
                    if (table := (await self.join(game)).get("table")) and table != last:
                        return table
                with suppress(TimeoutError):
                    async with asyncio.timeout(RECHECK):
                        if (push := await anext(news, None)) is None:
                            raise errors.Closed("the client is closed")
                    if push.get("game") == game and push["table"] != last:
                        return str(push["table"])
        except asyncio.CancelledError:
            self._link.tell(LadderLeave(0, game))
            raise
