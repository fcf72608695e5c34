"""uvicorn's HTTP connection, with limits on slow, oversized and too many clients."""

import asyncio
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from wyrmhall import metrics
from wyrmhall.clock import Cancellable, Clock
from wyrmhall.gateway import descriptors
from wyrmhall.gateway.admission import Address, Admission
from wyrmhall.gateway.http.admin import ADMIN_PREFIX
from wyrmhall.gateway.http.app import PROBES
from wyrmhall.gateway.http.responses import problem
from wyrmhall.settings import Settings
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

MAX_HEAD_BYTES = 32 * 1024
"""A request's address and headers. Browsers send us the cookies of a site's other apps."""
_OPERATOR_PATHS = tuple(path.encode() for path in (*PROBES, "/metrics", ADMIN_PREFIX))
_HANDSHAKE_HEADERS = {
    b"connection",
    b"content-length",
    b"host",
    b"origin",
    b"sec-websocket-key",
    b"sec-websocket-protocol",
    b"sec-websocket-version",
    b"transfer-encoding",
    b"upgrade",
    b"x-forwarded-for",
}
"""All that a handshake reads. Others must be left out: its parser takes no line over 8 KiB."""


class _StopParsing(Exception):
    """Raised in a callback of the parser, at a request that will not be served."""


class HttpConnection(HttpToolsProtocol):
    _arrival: Cancellable | None = None
    _stall: Cancellable | None = None
    _counted: Address | None = None
    _received = 0
    _in_head = False
    _ignoring_input = False

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        admission: Admission,
        spare: list["HttpConnection"],
        **rest: Any,
    ) -> None:
        super().__init__(**rest)
        self._settings = settings
        self._clock = clock
        self._admission = admission
        self._spare = spare
        """The node's connections that came when it was out of descriptors, oldest first."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Watch all unsent output for a stall, since a polite close would wait for it for ever.
        transport.set_write_buffer_limits(0)
        self._counted = self._admission.connect(self.client[0] if self.client else "")
        if self._counted is None:
            metrics.REFUSALS.labels("rate_limited").inc()
            transport.abort()
            return
        self._await_request()
        if descriptors.is_kept(transport.get_extra_info("socket").fileno(), self._settings):
            self._take_spare_place()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        if self in self._spare:
            self._spare.remove(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if not self._ignoring_input:
            self._await_request()
            super().data_received(data)
        if self._received > MAX_HEAD_BYTES + self._settings.max_body_bytes:
            if self._ignoring_input:
                self.transport.abort()
            elif self._answering:
                self.flow.pause_reading()
            elif self._in_head:
                self._refuse_head()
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
            raise _StopParsing
        self._in_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._in_head = False
        size = len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
        upgrade = self.parser.should_upgrade() and self._should_upgrade()
        if size > MAX_HEAD_BYTES:
            self._refuse_head()
        elif self in self._spare and (upgrade or not self.url.startswith(_OPERATOR_PATHS)):
            self._refuse_as_full()
        elif upgrade and self.parser.get_http_version() != "1.1":
            self._refuse(Refusal("bad_request", "a handshake needs HTTP/1.1"), 400)
        if self._ignoring_input:
            raise _StopParsing
        super().on_headers_complete()
        if self in self._spare:
            self.cycle.keep_alive = False

    def _take_spare_place(self) -> None:
        """Idle connections must not use up the places, so the oldest one makes way."""
        self._spare.append(self)
        if len(self._spare) > descriptors.SPARE_CONNECTIONS:
            oldest = next(each for each in self._spare if not each._answering)
            self._spare.remove(oldest)
            oldest._refuse_as_full()
            oldest.transport.abort()

    def _refuse_as_full(self) -> None:
        if not (self._ignoring_input or self.transport.is_closing()):
            cause = f"near the limit of {descriptors.limit()} open files; see `ulimit -n`"
            self._refuse(unavailable("full", "this node is full; try again later", cause), 503)

    def _refuse_head(self) -> None:
        too_large = f"a request's address and headers may have {MAX_HEAD_BYTES} bytes"
        self._refuse(Refusal("bad_request", too_large), 431)

    def _refuse(self, refusal: Refusal, status: int) -> None:
        """Answer, and drop what else comes. A close with input unread would reset the client."""
        response = problem(refusal, status)
        lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}".encode(), b"connection: close"]
        lines += [b": ".join(header) for header in response.raw_headers]
        self.transport.write(b"\r\n".join([*lines, b"", response.body]))
        self.transport.write_eof()
        self._ignoring_input, self._received = True, 0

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
        self.scope["headers"] = [each for each in self.headers if each[0] in _HANDSHAKE_HEADERS]
        super().handle_websocket_upgrade()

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
