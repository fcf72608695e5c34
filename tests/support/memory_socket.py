"""A websocket to a node in the same process, through the server's own `Socket` and no network."""

import asyncio

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from wyrmhall.gateway.socket.connection import Socket


class _Transport:
    """The server's end. Its output stays in `unsent` while the client is not reading."""

    def __init__(self, server, on_data, on_closed):
        self._server, self._on_data, self._on_closed = server, on_data, on_closed
        self._closed = self._over_limit = self.stalled = False
        self._unsent = b""

    def get_extra_info(self, name):
        return ("127.0.0.1", 1)

    def set_write_buffer_limits(self, limit):
        self._limit = limit

    def get_write_buffer_size(self):
        return len(self._unsent)

    def write(self, data):
        self._unsent += data
        if not self.stalled:
            self.flush()
        elif len(self._unsent) > self._limit and not self._over_limit:
            self._over_limit = True
            self._server.pause_writing()

    def flush(self):
        data, self._unsent = self._unsent, b""
        asyncio.get_running_loop().call_soon(self._on_data, data)
        if self._over_limit:
            self._over_limit = False
            self._server.resume_writing()

    def pause_reading(self):
        """The server keeps what it has not read, so there is nothing to hold back."""

    resume_reading = pause_reading

    def is_closing(self):
        return self._closed

    def abort(self):
        if not self._closed:
            self._closed = True
            asyncio.get_running_loop().call_soon(self._server.connection_lost, None)
            asyncio.get_running_loop().call_soon(self._on_closed)

    write_eof = abort


class MemorySocket:
    """What `Wire` needs of a connection. It answers pings, unless it is `silent`."""

    def __init__(self, node, encoding):
        self._client = ClientProtocol(
            parse_uri("ws://node/ws"), subprotocols=[f"wyrmhall.v1.{encoding}"], max_size=None
        )
        self._messages = asyncio.Queue()
        self._server = Socket(node.gateway.sockets.context)
        self._transport = _Transport(self._server, self._receive, self._ended)
        self._server.connection_made(self._transport)
        self.silent = False
        self.close_code = None
        self._client.send_request(self._client.connect())
        self._transmit()

    async def opened(self):
        await asyncio.sleep(0)
        assert self._client.handshake_exc is None
        return self

    async def send(self, data):
        if isinstance(data, str):
            self._client.send_text(data.encode())
        else:
            self._client.send_binary(data)
        self._transmit()

    def stop_reading(self):
        self._transport.stalled = True

    def read_again(self):
        self._transport.stalled = False
        self._transport.flush()

    async def close(self):
        self._transport.abort()

    async def __aiter__(self):
        while (message := await self._messages.get()) is not None:
            yield message

    def _transmit(self):
        data = b"".join(self._client.data_to_send())
        if data and not self.silent and not self._transport.is_closing():
            self._server.data_received(data)

    def _receive(self, data):
        self._client.receive_data(data)
        for event in self._client.events_received():
            if isinstance(event, Frame) and event.opcode in (Opcode.TEXT, Opcode.BINARY):
                payload = bytes(event.data)
                self._messages.put_nowait(
                    payload.decode() if event.opcode is Opcode.TEXT else payload
                )
        self._transmit()

    def _ended(self):
        received = self._client.close_rcvd
        self.close_code = received.code if received else 1006
        self._messages.put_nowait(None)
