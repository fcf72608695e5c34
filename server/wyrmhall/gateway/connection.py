"""uvicorn's HTTP connection, with limits on slow and oversized clients."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from wyrmhall import metrics
from wyrmhall.settings import Settings

MAX_HEAD_BYTES = 16 * 1024


class HttpConnection(HttpToolsProtocol):
    _arrival: asyncio.TimerHandle | None = None
    _stall: asyncio.TimerHandle | None = None
    _received = 0

    @property
    def _settings(self) -> Settings:
        settings: Settings = self.app_state["node"].settings
        return settings

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._arrived()
        self._flowing()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._await_request()
        self._received += len(data)
        super().data_received(data)
        if self._received > MAX_HEAD_BYTES + self._settings.max_body_bytes:
            if self.cycle is None or self.cycle.response_complete:
                self.send_400_response("The request is too large.")
            else:
                self.flow.pause_reading()

    def on_message_complete(self) -> None:
        self._arrived()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self._arrived()
        super().handle_websocket_upgrade()

    def _await_request(self) -> None:
        if self._arrival is None:
            seconds = self._settings.hello_ms / 1000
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
        self._stall = self.loop.call_later(self._settings.stall_ms / 1000, self._check, unsent)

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
