"""uvicorn's HTTP connection, with limits on slow and oversized clients."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from wyrmhall import metrics
from wyrmhall.clock import Cancellable, Clock
from wyrmhall.gateway.admission import Address, Admission
from wyrmhall.gateway.handshakes import Handshakes
from wyrmhall.settings import Settings

MAX_HEAD_BYTES = 16 * 1024


class _Pipelined(Exception):
    """Stops the parser at a request that was sent before the last one had its answer."""


class HttpConnection(HttpToolsProtocol):
    _arrival: Cancellable | None = None
    _stall: Cancellable | None = None
    _counted: Address | None = None
    _received = 0
    _ignoring_input = False

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        admission: Admission,
        handshakes: Handshakes,
        **rest: Any,
    ) -> None:
        super().__init__(**rest)
        self._settings = settings
        self._clock = clock
        self._admission = admission
        self._handshakes = handshakes

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Watch all unsent output for a stall, since a polite close would wait for it for ever.
        transport.set_write_buffer_limits(0)
        self._counted = self._admission.connect(self.client[0] if self.client else "")
        if self._counted is None:
            metrics.REFUSALS.labels("rate_limited").inc()
            transport.abort()
        else:
            self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if (
            self.cycle is None
            and not self._received
            and self._handshakes.defers(self.transport, data)
        ):
            self._arrived()
            return
        self._received += len(data)
        if not self._ignoring_input:
            self._await_request()
            super().data_received(data)
        if self._received > MAX_HEAD_BYTES + self._settings.max_body_bytes:
            if self._ignoring_input:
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
            self.cycle.keep_alive, self._ignoring_input = False, True
            self._arrived()
            raise _Pipelined
        super().on_message_begin()

    def send_400_response(self, msg: str) -> None:
        if not (self._ignoring_input or self.transport.is_closing()):
            super().send_400_response(msg)

    def on_message_complete(self) -> None:
        self._arrived()
        if not self._answering:
            # A body that ends after its answer has cancelled uvicorn's own idle timer.
            self._await_request()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self._release()
        super().handle_websocket_upgrade()
        # The parser refers back to this object, which would otherwise wait for the collector.
        del self.parser

    def _release(self) -> None:
        self._arrived()
        self._flowing()
        if self._counted is not None:
            self._admission.disconnect(self._counted)
            self._counted = None

    def _await_request(self) -> None:
        if self._arrival is None:
            self._arrival = self._clock.call_later(self._settings.hello_ms, self.transport.abort)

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
        self._stall = self._clock.call_later(self._settings.stall_ms, lambda: self._check(unsent))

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
