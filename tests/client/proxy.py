"""An HTTP proxy on loopback. It tunnels `CONNECT` and forwards a plain `GET`."""

import asyncio
from urllib.parse import urlsplit

from tests.support.go_between import GoBetween, copy


class Proxy(GoBetween):
    """It leads to one loopback port, whatever is asked. `asked` holds each method and target."""

    def __init__(self, port):
        super().__init__(port)
        self.asked = []

    async def _serve(self, reader, writer, number):
        line, _, headers = (await reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")
        method, target, _ = line.decode().split()
        self.asked.append((method, target))
        far_reader, far_writer = await self._connect()
        if method == "CONNECT":
            writer.write(b"HTTP/1.1 200 Connected\r\n\r\n")
        else:
            path = urlsplit(target)._replace(scheme="", netloc="").geturl()
            far_writer.write(f"{method} {path} HTTP/1.1\r\n".encode() + headers)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))
