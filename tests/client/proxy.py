"""An HTTP proxy on loopback. It tunnels `CONNECT` and forwards a plain `GET`."""

import asyncio
from contextlib import closing, suppress
from urllib.parse import urlsplit


async def copy(reader, writer):
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()


class Proxy:
    """It leads to one loopback port, whatever is asked. `asked` holds each method and target."""

    def __init__(self, port):
        self.port = port
        self.asked = []

    async def __aenter__(self):
        self._connections = []
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        await asyncio.gather(*self._connections)

    def _accept(self, reader, writer):
        self._connections.append(asyncio.create_task(self._serve(reader, writer)))

    async def _serve(self, reader, writer):
        line, _, headers = (await reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")
        method, target, _ = line.decode().split()
        self.asked.append((method, target))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        if method == "CONNECT":
            writer.write(b"HTTP/1.1 200 Connected\r\n\r\n")
        else:
            path = urlsplit(target)._replace(scheme="", netloc="").geturl()
            far_writer.write(f"{method} {path} HTTP/1.1\r\n".encode() + headers)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))
