"""The part of a supervised node that answers to its supervisor."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
import time
from contextlib import closing, suppress

from sqlalchemy import text

from wyrmhall import logs
from wyrmhall.app import Node
from wyrmhall.clock import Clock
from wyrmhall.gateway import server
from wyrmhall.gateway.shared_port import SharedPort
from wyrmhall.settings import Settings, StartError
from wyrmhall.store.postgres import CONNECTIONS
from wyrmhall.supervisor import messages
from wyrmhall.supervisor.messages import Exposition, Poll, Report, Scrape, Started, StartFailed
from wyrmhall.supervisor.node_process import POLL_SECONDS, STOP_SECONDS
from wyrmhall.supervisor.totals import own_families
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

_ALLOWED_CONNECTIONS = text(
    "SELECT current_setting('max_connections')::int"
    " - current_setting('superuser_reserved_connections')::int"
)

log = logging.getLogger(__name__)


def serve_as_member(settings: Settings, place: str) -> None:
    """`place` is the value of `PLACE_VARIABLE`."""
    number, *descriptors = map(int, place.split(","))
    listener, channel = (socket.socket(fileno=each) for each in descriptors)
    listener.set_inheritable(False)
    channel.set_inheritable(False)
    logs.configure(settings.json_logs, process=number)
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    member = _Member(number, channel)
    try:
        server.serve(
            settings, member.build, member.on_started, SharedPort(listener, member.gives_way)
        )
    except StartError as error:
        # The supervisor says it once for all.
        with suppress(ConnectionError):
            channel.sendall(messages.framed(StartFailed(str(error))))
        sys.exit(1)


def _stop_with_the_supervisor() -> None:
    """Its end of our input closes however it dies. A thread sees that even if the loop is stuck."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    log.warning("the supervisor is gone, so this node stops")
    time.sleep(STOP_SECONDS)
    os._exit(1)


class _Member:
    _node: Node
    _writer: asyncio.StreamWriter

    def __init__(self, number: int, channel: socket.socket) -> None:
        self._number = number
        self._channel = channel
        self._connected = asyncio.Event()
        self._mean_sockets = 0.0
        self._exposition: asyncio.Future[bytes] | None = None
        """Scrapes that come while one is under way share its answer."""

    def build(self, settings: Settings, clock: Clock, shared_url: str | None) -> Node:
        self._node = Node(settings, clock, shared_url)
        self._node.scrapes.answer = self._scrape_all
        return self._node

    def on_started(self, local: str, shared: str | None) -> None:
        # Not one of the node's own tasks, which end as soon as it begins to stop.
        self._attending = asyncio.create_task(self._attend(Started(local, shared)))
        if self._number == 1:
            self._node.background.spawn(self._check_connections())

    def gives_way(self) -> bool:
        """Whether another node would be a better place for a new connection."""
        sockets, health = self._node.gateway.admission.open_sockets, self._node.health
        return sockets > self._mean_sockets or not health.serving

    async def _attend(self, started: Started) -> None:
        reader, self._writer = await asyncio.open_connection(sock=self._channel)
        self._connected.set()
        messages.send(self._writer, started)
        with closing(self._writer):
            try:
                async with asyncio.TaskGroup() as answers:
                    async for message in messages.received(reader):
                        if isinstance(message, Poll):
                            answers.create_task(self._answer(message))
                        elif isinstance(message, Exposition) and self._exposition:
                            self._exposition.set_result(message.text)
                            self._exposition = None
            finally:
                self._report(None)

    async def _answer(self, poll: Poll) -> None:
        self._mean_sockets = poll.mean_sockets
        if poll.for_scrape:
            await self._node.scrapes.refresh()
        self._report(poll.number)

    def _report(self, poll: int | None) -> None:
        messages.send(self._writer, Report(poll, own_families(self._number)))

    async def _scrape_all(self) -> bytes:
        await self._connected.wait()
        if self._exposition is None:
            self._exposition = asyncio.get_running_loop().create_future()
            messages.send(self._writer, Scrape())
        try:
            return await asyncio.wait_for(asyncio.shield(self._exposition), 2 * POLL_SECONDS)
        except TimeoutError:
            raise unavailable("other_node", "the supervisor did not answer") from None

    async def _check_connections(self) -> None:
        """Only a warning: a pooler may be in between, and a pool fills only under load."""
        processes = self._node.settings.processes
        with suppress(Refusal):
            allowed = await self._node.store.fetch_value(_ALLOWED_CONNECTIONS)
            if processes * CONNECTIONS > allowed:
                log.warning(
                    "%d processes may open %d connections to PostgreSQL, which allows %d; "
                    "unless a pooler is in between, raise its max_connections",
                    *(processes, processes * CONNECTIONS, allowed),
                )
