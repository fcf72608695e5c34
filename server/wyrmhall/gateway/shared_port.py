"""Accepts this node's share of the connections to a socket on which several nodes listen.

The kernel wakes them all, and the same one tends to win. So a node that has more than its share
lets the others go first. It still takes what they leave, and nobody waits for a frozen node.
"""

import asyncio
import socket
from collections.abc import Callable

from wyrmhall.gateway.handshakes import ACCEPTS_PER_TURN

_GIVE_WAY_SECONDS = 0.005
_OUT_OF_FILES_SECONDS = 0.1


class SharedPort:
    _make_protocol: Callable[[], asyncio.Protocol]

    def __init__(self, listener: socket.socket, gives_way: Callable[[], bool]) -> None:
        listener.setblocking(False)
        self.listener = listener
        self._gives_way = gives_way
        self._pause: asyncio.TimerHandle | None = None
        self._opening: set[asyncio.Task[None]] = set()

    def open(self, make_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._make_protocol = make_protocol
        asyncio.get_running_loop().add_reader(self.listener, self._on_arrival)

    def close(self) -> None:
        if self._pause:
            self._pause.cancel()
        asyncio.get_running_loop().remove_reader(self.listener)
        self.listener.close()

    def _on_arrival(self) -> None:
        if self._gives_way():
            self._accept_after(_GIVE_WAY_SECONDS)
        else:
            self._accept()

    def _accept_after(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        loop.remove_reader(self.listener)
        self._pause = loop.call_later(seconds, self._resume)

    def _resume(self) -> None:
        asyncio.get_running_loop().add_reader(self.listener, self._on_arrival)
        self._accept()

    def _accept(self) -> None:
        for _ in range(ACCEPTS_PER_TURN):
            try:
                client, _ = self.listener.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError:
                self._accept_after(_OUT_OF_FILES_SECONDS)
                return
            opening = asyncio.create_task(self._serve(client))
            self._opening.add(opening)
            opening.add_done_callback(self._opening.discard)

    async def _serve(self, client: socket.socket) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(self._make_protocol, client)
        except OSError:  # The client has already left.
            client.close()
