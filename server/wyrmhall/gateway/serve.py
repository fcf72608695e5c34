"""Runs a node on uvicorn until it is told to stop."""

import asyncio
import contextlib
import errno
import gc
import resource
import signal
import socket
from collections.abc import Callable, Iterator

import uvicorn

from wyrmhall.engine import installed_games
from wyrmhall.gateway.connection import HttpConnection
from wyrmhall.gateway.http import make_app
from wyrmhall.gateway.node import Node
from wyrmhall.gateway.socket import Socket
from wyrmhall.settings import Settings, StartError

_BACKLOG = 4096
_YOUNG_OBJECTS = 20_000
"""Most of a move's objects are freed by then, so the collector seldom runs and finds little."""

Announce = Callable[[str, str | None], None]
"""Given the local address, and the one to share if there is any."""


class _Server(uvicorn.Server):
    def __init__(self, node: Node, started: Callable[[], None]) -> None:
        config = uvicorn.Config(
            make_app(node),
            http=HttpConnection,
            ws=Socket,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._node = node
        self._started = started

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own would raise the signal again, and a clean stop should exit with 0."""
        loop = asyncio.get_running_loop()
        for each in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(each, setattr, self, "should_exit", True)
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.lifespan.state["node"] = self._node
        await super().startup(sockets)
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS, 20, 20)
        self._started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._node.hand_over()
        # All that is left is HTTP, and a stalled reader must not hold up the exit.
        for connection in list(self.server_state.connections):
            if connection.transport.get_write_buffer_size():
                connection.transport.abort()
        await super().shutdown(sockets)
        await self._node.close()


def serve(settings: Settings, announce: Announce) -> None:
    host = "0.0.0.0" if settings.lan and settings.host == "127.0.0.1" else settings.host
    with _listen(host, settings.port) as listener:
        port = listener.getsockname()[1]
        local = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            host, f"[{host}]" if ":" in host else host
        )
        shared = settings.public_url.rstrip("/") or None
        if settings.lan and shared is None:
            shared = f"http://{_lan_address() if host == '0.0.0.0' else local}:{port}"
        _bound_unsent_output(listener, settings.max_buffer_bytes)
        _allow_many_sockets()
        installed_games()

        async def run() -> None:
            node = Node(settings, shared)
            server = _Server(node, lambda: announce(f"http://{local}:{port}", shared))
            await node.start()
            await server.serve([listener])

        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(run())


def _listen(host: str, port: int) -> socket.socket:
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
    with contextlib.suppress(AttributeError, OSError):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, limit)


def _allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop
    return uvloop.new_event_loop
