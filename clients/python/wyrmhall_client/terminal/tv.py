"""A game's TV channel in the terminal, match after match."""

import asyncio
from contextlib import suppress

from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.client import Client
from wyrmhall_client.feeds import Feed
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.session import LEAVING, Keyboard, server_news, spectate
from wyrmhall_client.terminal.tasks import race
from wyrmhall_client.terminal.text import safe
from wyrmhall_protocol.pushes import Featured

NOTHING_ON = "Nothing is on. Waiting for a match; `quit` or Ctrl-C leaves."


async def watch_as_spectator(client: Client, table: str | None = None) -> Table:
    """Even at one's own table, unless the server is of release 0.1.0 and would refuse that."""
    known = "spectator_view" in client.server["features"]
    return await client.watch(table, view="spectator" if known else None)


class Television:
    def __init__(self, client: Client, channel: Feed[Featured], console: Console) -> None:
        self._client, self._channel, self._console = client, channel, console
        self._keyboard = Keyboard()
        self._featured: str | None = None

    async def run(self) -> None:
        """Follow the channel until the person leaves."""
        self._featured = (await anext(self._channel))["table"]
        while True:
            if (shown := self._featured) is None:
                self._console.print(NOTHING_ON)
            else:
                table = await watch_as_spectator(self._client, shown)
                dropped = self._dropped(table)
                if not await spectate(self._client, table, self._console, self._keyboard, dropped):
                    return
                await self._client.unwatch(table)
                if not table.over:
                    continue
            leaving = self._leaving()
            if leaving in await race(self._moved_on(shown), leaving, self._relay()):
                return

    async def _moved_on(self, shown: str | None) -> None:
        while self._featured == shown or len(self._channel):
            self._featured = (await anext(self._channel))["table"]

    async def _dropped(self, table: Table) -> None:
        """Wait until the channel leaves a match that is still running, such as an idle one."""
        await self._moved_on(table.id)
        with suppress(errors.WyrmhallError):
            if table.over or (await self._client.api.table(table.id))["status"] != "playing":
                await asyncio.Event().wait()  # It has ended, so show its last moves.
        self._console.print("The channel moves on to another match.")

    async def _leaving(self) -> None:
        while (line := await self._keyboard.line()) is not None:
            if line.removeprefix("/").casefold() in LEAVING:
                return
            self._console.print(NOTHING_ON)
        await asyncio.Event().wait()

    async def _relay(self) -> None:
        async for push in self._client.pushes("notice", "link"):
            self._console.print(safe(server_news(push), "yellow"))
