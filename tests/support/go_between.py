"""What a test's proxy needs: a loopback port of its own, and copying to a server's."""

import asyncio
from contextlib import closing, suppress


class GoBetween:
    """Listens at `url`, and gives each connection to `_serve` with its number."""

    def __init__(self, port):
        self._port = port
        self._connections = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        await asyncio.gather(*self._connections)

    def _accept(self, reader, writer):
        serving = self._serve(reader, writer, len(self._connections))
        self._connections.append(asyncio.create_task(serving))

    async def _connect(self):
        return await asyncio.open_connection("127.0.0.1", self._port)


async def copy(reader, writer, listen=lambda data: None):
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(65536):
            listen(data)
            writer.write(data)
            await writer.drain()
