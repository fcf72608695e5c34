"""Spreads a crowd's websocket handshakes over turns of the event loop.

They are served in order of arrival, because nothing says who a client is before its `hello`.
"""

import asyncio
import socket
from collections import OrderedDict
from typing import cast

from wyrmhall import metrics
from wyrmhall.clock import Clock
from wyrmhall.gateway.arrivals import too_many_arrivals

PER_TURN = 8
ACCEPTS_PER_TURN = 16
MAX_WAITING = 20_000
MAX_WAIT_MS = 4_000
_REFUSAL_SHARE = 1 / 8
"""What a refusal costs, in handshakes."""

_REFUSAL = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"


def copies_of(listener: socket.socket) -> list[socket.socket]:
    """The sockets to listen on, of which libuv accepts only one connection each in a turn.

    With one, a crowd would wait in the kernel's queue, which has no time limit and keeps those who
    have given up.
    """
    return [listener, *(listener.dup() for _ in range(ACCEPTS_PER_TURN - 1))]


class _Waiting(asyncio.Protocol):
    """Stands in for a connection's own protocol while it waits."""

    def __init__(
        self, transport: asyncio.Transport, data: bytes, line: dict["_Waiting", float]
    ) -> None:
        self._transport = transport
        self._data = data
        self._line = line
        self._own = cast(asyncio.Protocol, transport.get_protocol())
        transport.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        self._data += data
        self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.pop(self, None)
        self._own.connection_lost(exc)

    def go_on(self) -> None:
        if not self._transport.is_closing():
            self._transport.set_protocol(self._own)
            self._transport.resume_reading()
            self._own.data_received(self._data)

    def refuse(self) -> None:
        if not self._transport.is_closing():
            metrics.REFUSALS.labels("unavailable").inc()
            body = f"{too_many_arrivals().message}\n".encode()
            self._transport.write(_REFUSAL % (len(body), body))
            self._transport.close()


class Handshakes:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._line: OrderedDict[_Waiting, float] = OrderedDict()
        """Who waits, and since when."""
        self._started = 0.0
        """How many handshakes this turn of the event loop has had."""
        self._serving = False

    def defers(self, transport: asyncio.Transport, data: bytes) -> bool:
        """Whether these bytes must wait. If so, the protocol is given them again in its turn."""
        if self._serving or not data.startswith(b"GET /ws"):
            return False
        if self._started < PER_TURN and not self._line:
            self._count(1)
            return False
        waiting = _Waiting(transport, data, self._line)
        if len(self._line) < MAX_WAITING:
            self._line[waiting] = self._clock.monotonic()
        else:
            waiting.refuse()
        return True

    def _count(self, handshakes: float) -> None:
        if not self._started:
            asyncio.get_running_loop().call_soon(self._next_turn)
        self._started += handshakes

    def _next_turn(self) -> None:
        self._started, self._serving = 0, True
        overdue = self._clock.monotonic() - MAX_WAIT_MS / 1000
        try:
            while self._line and self._started < PER_TURN:
                waiting, since = self._line.popitem(last=False)
                if since <= overdue:
                    self._count(_REFUSAL_SHARE)
                    waiting.refuse()
                else:
                    self._count(1)
                    waiting.go_on()
        finally:
            self._serving = False
