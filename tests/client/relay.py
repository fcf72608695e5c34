"""A faulty network, or a faulty server, between a client and a real server."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from wyrmhall_client import Api, Refused
from wyrmhall_protocol.codecs import CODECS


class Cut(Exception):
    """Raised by a filter to break the socket."""


class Relay:
    """`up` and `down` turn each message into the list of those passed on in its place."""

    def __init__(self, server):
        self.server = server
        self.up = self.down = lambda message: [message]
        self.replay = lambda replay: replay
        self.requests = []
        self.open = asyncio.Event()
        self.open.set()
        self._sockets = set()

    async def __aenter__(self):
        self._listener = await serve(
            self._relay, "127.0.0.1", 0, subprotocols=list(CODECS), process_request=self._http
        )
        self.url = f"127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.open.set()
        self._listener.close()
        await self._listener.wait_closed()

    def sent(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    def once(self, direction, condition, action):
        """Apply `action` to the first message that meets `condition`."""

        def passing(message):
            if not condition(message):
                return [message]
            setattr(self, direction, lambda message: [message])
            return action(message)

        setattr(self, direction, passing)

    def cut(self, _message=None):
        for socket in self._sockets:
            socket.transport.abort()
        if _message is not None:
            raise Cut

    async def close_with(self, code):
        await asyncio.gather(*(socket.close(code) for socket in self._sockets))

    async def push(self, message):
        for socket in self._sockets:
            codec = CODECS[socket.subprotocol]
            await socket.send(codec.encode(message), text=not codec.binary)

    async def _http(self, socket, request):
        await self.open.wait()
        if request.path == "/ws":
            return None
        with suppress(Refused):
            if replay := self.replay(await Api(self.server.url).replay(request.path.split("/")[3])):
                return socket.respond(200, json.dumps(replay))
        return socket.respond(404, "no such route")

    async def _relay(self, near):
        codec = CODECS[near.subprotocol]

        async def pump(source, sink, direction):
            with suppress(ConnectionClosed, Cut):
                async for frame in source:
                    message = codec.decode(frame)
                    if direction == "up":
                        self.requests.append(message)
                    for each in getattr(self, direction)(message):
                        await sink.send(codec.encode(each), text=not codec.binary)
            await sink.close()

        self._sockets.add(near)
        try:
            async with connect(
                self.server.ws_url, subprotocols=[near.subprotocol], proxy=None
            ) as far:
                await asyncio.gather(pump(near, far, "up"), pump(far, near, "down"))
        finally:
            self._sockets.discard(near)
