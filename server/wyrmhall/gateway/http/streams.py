"""A viewer's messages as Server-Sent Events."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from wyrmhall import metrics
from wyrmhall.clock import Clock
from wyrmhall.gateway.admission import Address, Admission
from wyrmhall.gateway.framing import server_sent_event
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall.settings import Settings

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
_HEARTBEAT = b": still here\n\n"


@dataclass(slots=True)
class Bearer:
    """Whose token a request came with."""

    user: str
    token_hash: str
    read_at: int
    """The value of `OnlineUsers.changes` before the token was last looked up."""


class Stream(Viewer):
    """A reader that stalls is cut off by the HTTP connection itself."""

    def __init__(self, limit: int, address: Address, ends_with_table: bool) -> None:
        super().__init__(server_sent_event, self._buffer)
        self.address = address
        self.bearer: Bearer | None = None
        self.ended = False
        self.has_news = asyncio.Event()
        self._limit = limit
        self._ends_with_table = ends_with_table
        self._unsent = bytearray()

    def _buffer(self, frame: bytes) -> None:
        self._unsent += frame
        self.has_news.set()
        if len(self._unsent) > self._limit and not self.behind:
            metrics.SKIPPED_READERS.inc()
            self.behind = True

    def take(self) -> bytes:
        self.has_news.clear()
        unsent, self._unsent = bytes(self._unsent), bytearray()
        return unsent

    def table_ended(self, table: str) -> None:
        if self._ends_with_table:
            self.end()

    def turned_away(self) -> None:
        self.end()

    def end(self) -> None:
        self.ended = True
        self.has_news.set()


class Streams:
    def __init__(
        self, settings: Settings, clock: Clock, admission: Admission, fanout: Fanout
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._admission = admission
        self._fanout = fanout
        self._open: set[Stream] = set()
        admission.on_bans.append(self._end_banned)

    def response(
        self, begin: Callable[[Stream], Awaitable[bool]], *, ends_with_table: bool
    ) -> ASGIApp:
        """`begin` sets the stream watching, and returns whether there is anything to send."""

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            address = scope["state"]["address"]
            self._admission.enter(address)
            stream = Stream(self._settings.max_buffer_bytes, address, ends_with_table)
            stream.bearer = scope["state"].get("bearer")
            self._open.add(stream)
            try:
                if await begin(stream):
                    await self._send_until_ended(stream, receive, send)
                else:
                    # This status tells a browser's EventSource to stop reconnecting.
                    await Response(status_code=204)(scope, receive, send)
            finally:
                self._open.discard(stream)
                self._fanout.leave(stream)
                self._admission.leave(address)

        return respond

    async def _send_until_ended(self, stream: Stream, receive: Receive, send: Send) -> None:
        async def end_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            stream.end()

        listener = asyncio.create_task(end_on_disconnect())
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while True:
                heartbeat = self._clock.call_later(self._settings.ping_ms, stream.has_news.set)
                await stream.has_news.wait()
                heartbeat.cancel()
                more, body = not stream.ended, stream.take()
                if stream.behind:
                    self._fanout.caught_up(stream)
                body = body or (_HEARTBEAT if more else b"")
                await send({"type": "http.response.body", "body": body, "more_body": more})
                if not more:
                    return
        finally:
            listener.cancel()

    def with_tokens(self) -> list[tuple[Stream, Bearer]]:
        return [(stream, stream.bearer) for stream in self._open if stream.bearer is not None]

    def _end_banned(self) -> None:
        for stream in self._open:
            if self._admission.is_banned(stream.address):
                stream.end()

    def end_all(self) -> None:
        for stream in self._open:
            stream.end()
