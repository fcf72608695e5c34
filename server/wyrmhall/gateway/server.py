"""Runs a node on uvicorn until it is told to stop."""

import asyncio
import contextlib
import errno
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import uvicorn
import uvloop

from wyrmhall.clock import Clock, SystemClock
from wyrmhall.engine import installed_games
from wyrmhall.gateway import descriptors
from wyrmhall.gateway.collector import pace_collector
from wyrmhall.gateway.gateway import Gateway
from wyrmhall.gateway.handshakes import Handshakes, copies_of
from wyrmhall.gateway.http.connection import HttpConnection
from wyrmhall.gateway.shared_port import SharedPort
from wyrmhall.gateway.socket.connection import Socket
from wyrmhall.settings import Settings, StartError

_BACKLOG = 4096
_TCP_NOTSENT_LOWAT = 0x201 if sys.platform == "darwin" else 25
"""`socket` lacks the name in a Python that was built on an old system, as conda's is."""

Announce = Callable[[str, str | None], None]
"""Given the local address, and the one to share if there is any."""


class Service(Protocol):
    """What a server needs of the node that it runs."""

    gateway: Gateway

    async def start(self) -> None: ...

    async def hand_over(self) -> None:
        """Called first at a stop, while clients are still connected."""

    async def close(self) -> None: ...


class Server(uvicorn.Server):
    """Serves until `should_exit` is set."""

    def __init__(
        self,
        service: Service,
        on_started: Callable[[], None],
        shared_port: SharedPort | None = None,
    ) -> None:
        context = service.gateway.sockets.context
        handshakes = Handshakes(context.clock)
        spare: list[HttpConnection] = []
        # uvicorn's types ask for classes, but it only calls them.
        http: Any = partial(
            HttpConnection, context.settings, context.clock, context.admission, handshakes, spare
        )
        ws: Any = partial(Socket, context)
        config = uvicorn.Config(
            service.gateway.http_app,
            http=http,
            ws=ws,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._service = service
        self._on_started = on_started
        self._shared_port = shared_port
        self._http = http

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Left to `serve`. uvicorn would raise the signal again, and a clean stop exits with 0."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.start()
        await super().startup(sockets)
        if self._shared_port:
            state = {"server_state": self.server_state, "app_state": self.lifespan.state}
            self._shared_port.open(partial(self._http, config=self.config, **state))
        self._on_started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._shared_port:
            self._shared_port.close()
        await self._service.hand_over()
        # All that is left is HTTP, and a stalled reader must not hold up the exit.
        for connection in list(self.server_state.connections):
            if connection.transport.get_write_buffer_size():
                connection.transport.abort()
        await super().shutdown(sockets)
        await self._service.close()


def serve(
    settings: Settings,
    build: Callable[[Settings, Clock, str | None], Service],
    announce: Announce,
    shared_port: SharedPort | None = None,
) -> None:
    """`build` makes the node, and is given the address to share if there is any."""
    host = _host_of(settings)
    with shared_port.listener if shared_port else listen(settings) as listener:
        port = listener.getsockname()[1]
        settings, local = replace(settings, port=port), local_url(host, port)
        shared = settings.public_url.rstrip("/") or None
        if settings.lan and shared is None:
            shared = f"http://{_lan_address()}:{port}" if host == "0.0.0.0" else local
        _bound_unsent_output(listener, settings.max_buffer_bytes)
        descriptors.raise_limit(settings)
        installed_games()

        def on_started() -> None:
            pace_collector(SystemClock.monotonic)
            announce(local, shared)

        async def run() -> None:
            clock = SystemClock()
            server = Server(build(settings, clock, shared), on_started, shared_port)
            clock.start_heartbeat()
            for each in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(
                    each, setattr, server, "should_exit", True
                )
            await server.serve([] if shared_port else copies_of(listener))

        uvloop.run(run())


def local_url(host: str, port: int) -> str:
    """Where this machine reaches a server that listens there."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _host_of(settings: Settings) -> str:
    return "0.0.0.0" if settings.lan and settings.host == "127.0.0.1" else settings.host


def listen(settings: Settings) -> socket.socket:
    host, port = _host_of(settings), settings.port
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(
                f"port {port} on {host} is in use; choose another with --port"
            ) from None
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise StartError(f"cannot listen on {host}:{port}: {reason}") from None
    except UnicodeError:
        raise StartError(f"--host {host!r} is not a host name") from None


def _lan_address() -> str:
    """The address of the interface that leads out. Connecting a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise StartError("--lan found no network; give the address as --public-url") from None
        return str(probe.getsockname()[0])


def _bound_unsent_output(listener: socket.socket, limit: int) -> None:
    """The kernel would hold megabytes for a stalled reader before we saw it fall behind."""
    with contextlib.suppress(OSError):
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, limit)
