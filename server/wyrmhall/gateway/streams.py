"""A spectator's messages as Server-Sent Events."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from wyrmhall import metrics
from wyrmhall.gateway.audiences import Audiences
from wyrmhall.gateway.door import Address, Door
from wyrmhall.gateway.feeds import Feeds
from wyrmhall.gateway.framing import server_sent_event
from wyrmhall.gateway.viewer import Viewer
from wyrmhall.settings import Settings

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
_STILL_HERE = b": still here\n\n"

App = Callable[[Scope, Receive, Send], Awaitable[None]]


class Stream(Viewer):
    """A reader that stalls is cut off by the HTTP connection itself."""

    def __init__(self, limit: int, address: Address, ends_with_table: bool) -> None:
        super().__init__(server_sent_event, self._buffer)
        self.address = address
        self.ended = False
        self.stirred = asyncio.Event()
        self._limit = limit
        self._ends_with_table = ends_with_table
        self._unsent = bytearray()

    def _buffer(self, frame: bytes) -> None:
        self._unsent += frame
        self.stirred.set()
        if len(self._unsent) > self._limit and not self.behind:
            metrics.SKIPPED_READERS.inc()
            self.behind = True

    def take(self) -> bytes:
        self.stirred.clear()
        unsent, self._unsent = bytes(self._unsent), bytearray()
        return unsent

    def table_ended(self, table: str) -> None:
        if self._ends_with_table:
            self.end()

    def end(self) -> None:
        self.ended = True
        self.stirred.set()


class Streams:
    def __init__(self, settings: Settings, door: Door, audiences: Audiences, feeds: Feeds) -> None:
        self._settings = settings
        self._door = door
        self._audiences = audiences
        self._feeds = feeds
        self._open: set[Stream] = set()

    def of_table(self, table: str, since: int | None, address: Address) -> App:
        async def begin(stream: Stream) -> bool:
            watcher = await self._audiences.watch(stream, table, since)
            return not (watcher.channel.over and watcher.seq == since)

        return self._app(begin, address, ends_with_table=True)

    def of_tv(self, game: str, address: Address) -> App:
        async def begin(stream: Stream) -> bool:
            def switch(featured: Any) -> None:
                for table in list(stream.watching):
                    self._audiences.unwatch(stream, table)
                if featured["table"]:
                    self._audiences.keep_watching(stream, featured["table"])

            await self._feeds.follow(stream, game, switch)
            return True

        return self._app(begin, address, ends_with_table=False)

    def _app(
        self, begin: Callable[[Stream], Awaitable[bool]], address: Address, ends_with_table: bool
    ) -> App:
        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            self._door.enter(address)
            stream = Stream(self._settings.max_buffer_bytes, address, ends_with_table)
            self._open.add(stream)
            try:
                if await begin(stream):
                    await self._pour(stream, receive, send)
                else:
                    # This status is how a browser's EventSource is told to stop reconnecting.
                    await Response(status_code=204)(scope, receive, send)
            finally:
                self._open.discard(stream)
                self._audiences.leave(stream)
                self._feeds.leave(stream)
                self._door.leave(address)

        return app

    async def _pour(self, stream: Stream, receive: Receive, send: Send) -> None:
        async def end_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            stream.end()

        listener = asyncio.create_task(end_on_disconnect())
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(self._settings.ping_ms / 1000):
                        await stream.stirred.wait()
                more, body = not stream.ended, stream.take()
                if stream.behind:
                    self._audiences.caught_up(stream)
                body = body or (_STILL_HERE if more else b"")
                await send({"type": "http.response.body", "body": body, "more_body": more})
                if not more:
                    return
        finally:
            listener.cancel()

    def end_banned(self, is_banned: Callable[[Address], bool]) -> None:
        for stream in self._open:
            if is_banned(stream.address):
                stream.end()

    def end_all(self) -> None:
        self.end_banned(lambda _: True)
