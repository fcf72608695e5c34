"""The network between one node and one service: a loopback proxy that fails as networks do."""

import asyncio
import re
import socket
import struct
from collections import deque

_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class Link:
    """A fault applies to all its ports, and lasts until `heal`."""

    def __init__(self):
        self.silent = self.refusing = False
        self.delay = 0
        self.connections = set()
        self._targets = {}
        self._listeners = []

    async def open(self, target, *, translate=False):
        """Returns a new port that leads to the port `target`.

        With `translate`, replies that name another of the link's targets name its port instead.
        That keeps a node on the link when it connects to where Sentinel tells it to.
        """
        names = {b"%d" % far: b"%d" % near for near, far in self._targets.items() if translate}
        listener = await asyncio.get_running_loop().create_server(
            lambda: _Connection(self, self._targets[port], names).node, "127.0.0.1", 0
        )
        port = listener.sockets[0].getsockname()[1]
        self._targets[port] = target
        self._listeners.append(listener)
        return port

    def redirect(self, old, new):
        """New connections to the target `old` go to `new`. Open ones stay where they are."""
        self._targets = {port: new if far == old else far for port, far in self._targets.items()}

    def black_hole(self):
        """Nothing arrives, not even a close, on old connections or new ones."""
        self.silent = True

    def refuse(self):
        """Reset every connection, and each new one."""
        self.refusing = True
        for connection in list(self.connections):
            connection.reset()

    def slow(self, seconds):
        """Everything takes this long, in each direction."""
        self.delay = seconds

    def heal(self, *, resume=True):
        """After a black hole, old connections deliver what they held, or else stay dead."""
        was_silent = self.silent
        self.silent, self.refusing, self.delay = False, False, 0
        for connection in list(self.connections):
            connection.dead |= was_silent and not resume
            connection.deliver()

    async def close(self):
        for listener in self._listeners:
            listener.close()
        dialling = [each.dialling for each in self.connections if each.dialling]
        self.refuse()
        await asyncio.gather(*dialling)
        # A transport closes its socket in the loop's next round.
        await asyncio.sleep(0)


class _End(asyncio.Protocol):
    def __init__(self, connection):
        self._connection = connection
        self.transport = None
        self.lost = False

    def connection_made(self, transport):
        self.transport = transport
        self._connection.opened()

    def data_received(self, data):
        self._connection.carry(self, data)

    def connection_lost(self, error):
        self.lost = True
        self._connection.carry(self, None)

    @property
    def open(self):
        return self.transport is not None and not self.transport.is_closing()


class _Connection:
    def __init__(self, link, target, names):
        self._link, self._target, self._names = link, target, names
        self.node, self.service = _End(self), _End(self)
        self.dead = False
        self.dialling = None
        self._in_flight = deque()
        """When each piece is due, at which end, and its bytes. `None` is a close."""
        self._loop = asyncio.get_running_loop()
        self._timer = None

    def opened(self):
        self._link.connections.add(self)
        if self._link.refusing:
            self.reset()
        else:
            self.deliver()

    def carry(self, source, data):
        if data and self._names and source is self.service:
            # All our ports have five digits, so the lengths that Redis sends stay right.
            data = re.sub(rb"\b\d{5}\b", lambda port: self._names.get(port[0], port[0]), data)
        end = self.service if source is self.node else self.node
        self._in_flight.append((self._loop.time() + self._link.delay, end, data))
        self.deliver()

    def deliver(self):
        if self._link.silent:
            if self.node.lost and self.dialling is None:
                self.reset()
        elif self.dead:
            self._in_flight.clear()
            if self.node.lost:
                self.reset()
        elif self.service.transport is not None:
            self._write_due()
        elif self.dialling is None and not self._link.refusing:
            self.dialling = self._loop.create_task(self._dial())

    def _write_due(self):
        if self._timer is not None:
            self._timer.cancel()
        while self._in_flight:
            due, end, data = self._in_flight[0]
            if (wait := due - self._loop.time()) > 0.001:
                self._timer = self._loop.call_later(wait, self.deliver)
                return
            self._in_flight.popleft()
            if end.open and data is None:
                end.transport.close()
            elif end.open:
                end.transport.write(data)
        if self.node.lost and self.service.lost:
            self._link.connections.discard(self)

    async def _dial(self):
        try:
            await self._loop.create_connection(lambda: self.service, "127.0.0.1", self._target)
        except OSError:
            self.reset()

    def reset(self):
        self._link.connections.discard(self)
        self._in_flight.clear()
        for end in (self.node, self.service):
            if end.open:
                raw = end.transport.get_extra_info("socket")
                raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
                end.transport.abort()
