"""uvicorn's HTTP connection, with limits on slow and oversized clients."""

import asyncio
from typing import TYPE_CHECKING

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from wyrmhall import metrics
from wyrmhall.gateway.door import Address

if TYPE_CHECKING:
    from wyrmhall.gateway.node import Node

MAX_HEAD_BYTES = 16 * 1024


class _Pipelined(Exception):
    """Stops the parser at a request that was sent before the last one had its answer."""


class HttpConnection(HttpToolsProtocol):
    _arrival: asyncio.TimerHandle | None = None
    _stall: asyncio.TimerHandle | None = None
    _counted: Address | None = None
    _received = 0
    _deaf = False

    @property
    def _node(self) -> "Node":
        node: Node = self.app_state["node"]
        return node

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Any output that waits is watched: a polite close would wait for it for ever.
        transport.set_write_buffer_limits(0)
        self._counted = self._node.door.connect(self.client[0] if self.client else "")
        if self._counted is None:
            metrics.REFUSALS.labels("rate_limited").inc()
            transport.abort()
        else:
            self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if not self._deaf:
            self._await_request()
            super().data_received(data)
        if self._received > MAX_HEAD_BYTES + self._node.settings.max_body_bytes:
            if self._deaf:
                self.transport.abort()
            elif self._answering:
                self.flow.pause_reading()
            else:
                self.send_400_response("The request is too large.")

    @property
    def _answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def on_message_begin(self) -> None:
        """uvicorn would queue pipelined requests without end. We close after the first answer."""
        if self._answering:
            self.cycle.keep_alive, self._deaf = False, True
            self._arrived()
            raise _Pipelined
        super().on_message_begin()

    def send_400_response(self, msg: str) -> None:
        if not (self._deaf or self.transport.is_closing()):
            super().send_400_response(msg)

    def on_message_complete(self) -> None:
        self._arrived()
        if not self._answering:
            # A body that ends after its answer has cancelled uvicorn's own idle timer.
            self._await_request()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self._let_go()
        super().handle_websocket_upgrade()

    def _let_go(self) -> None:
        self._arrived()
        self._flowing()
        if self._counted is not None:
            self._node.door.disconnect(self._counted)
            self._counted = None

    def _await_request(self) -> None:
        if self._arrival is None:
            seconds = self._node.settings.hello_ms / 1000
            self._arrival = self.loop.call_later(seconds, self.transport.abort)

    def _arrived(self) -> None:
        self._received = 0
        if self._arrival is not None:
            self._arrival.cancel()
            self._arrival = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_for_stall()

    def resume_writing(self) -> None:
        self._flowing()
        super().resume_writing()

    def _watch_for_stall(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        self._stall = self.loop.call_later(self._node.settings.stall_ms / 1000, self._check, unsent)

    def _check(self, unsent_before: int) -> None:
        if self.transport.get_write_buffer_size() < unsent_before:
            self._watch_for_stall()
        else:
            metrics.STALLED_READERS.inc()
            self.transport.abort()

    def _flowing(self) -> None:
        if self._stall is not None:
            self._stall.cancel()
            self._stall = None
