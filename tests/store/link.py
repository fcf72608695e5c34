"""A way to PostgreSQL that a test can silence, or make the server behind it look like a standby."""

import asyncio
import threading
from contextlib import closing, suppress

from tests.support.go_between import GoBetween


def _hot_standby(value):
    """The message in which a server says whether it is a standby."""
    body = b"in_hot_standby\0" + value + b"\0"
    return b"S" + (len(body) + 4).to_bytes(4) + body


class Link(GoBetween):
    """It runs on a thread of its own, because opening a store blocks the test's."""

    def __init__(self, postgres, standby=False):
        super().__init__(postgres.port)
        self.standby = standby
        self.black_hole = False
        self.requests = []
        self._silent_below = 0

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self.__aenter__(), self._loop).result(60)
        self.host = self.url.removeprefix("http://")
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self.__aexit__(), self._loop).result(60)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def to(self, url):
        """The way through this link to the database at `url`."""
        return url.replace(f"127.0.0.1:{self._port}", self.host)

    def heal(self):
        """The connections that were open stay silent for ever, as when a firewall forgets them."""
        self._silent_below, self.black_hole = len(self._connections), False

    async def _serve(self, from_node, to_node, number):
        async def carry(reader, writer):
            with closing(writer), suppress(ConnectionError):
                while data := await reader.read(65536):
                    if reader is from_node:
                        self.requests.append(data)
                    elif self.standby:
                        data = data.replace(_hot_standby(b"off"), _hot_standby(b"on"))
                    if not self.black_hole and number >= self._silent_below:
                        writer.write(data)

        from_server, to_server = await self._connect()
        await asyncio.gather(carry(from_node, to_server), carry(from_server, to_node))
