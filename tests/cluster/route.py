"""The way from one node to Redis, which a test can slow, break or lead to another server."""

import asyncio
import contextlib
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass
class Pipe:
    """One connection. A dead one stays open at both ends and carries nothing, for ever."""

    near: asyncio.StreamWriter
    far: asyncio.StreamWriter | None = None
    dead: bool = False
    subscribed: bool = False


class Route:
    def __init__(self, url):
        self._url = url
        self.port = urlsplit(url).port
        """Where new connections go."""
        self.delay = 0
        self.pipes = []
        self.black_hole = False
        self.refusing = False
        self.intercept = lambda pipe, data: data
        """Is given what the node sends, and returns what Redis gets."""
        self._tasks = []

    async def start(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._url.replace(f":{self.port}/", f":{port}/")
        return self

    def go_dark(self):
        self.black_hole = True
        for pipe in self.pipes:
            pipe.dead = True

    def cut(self):
        """Close every connection and take no more, as the death of the node's process would."""
        self.refusing = True
        for pipe in self.pipes:
            self.hang_up(pipe)

    @staticmethod
    def hang_up(pipe):
        for writer in filter(None, (pipe.near, pipe.far)):
            writer.close()

    def _accept(self, reader, writer):
        self.pipes.append(pipe := Pipe(writer, dead=self.black_hole))
        self._tasks.append(asyncio.create_task(self._carry(reader, pipe)))

    async def _carry(self, from_node, pipe):
        with contextlib.suppress(OSError):
            from_redis, pipe.far = await asyncio.open_connection("127.0.0.1", self.port)
        if self.refusing or pipe.far is None:
            self.hang_up(pipe)
            return
        await asyncio.gather(
            self._pump(from_node, pipe.far, pipe), self._pump(from_redis, pipe.near, pipe)
        )

    async def _pump(self, reader, writer, pipe):
        with contextlib.suppress(OSError):
            while data := await reader.read(1 << 20):
                if writer is pipe.far:
                    pipe.subscribed |= b"\r\nSUBSCRIBE\r\n" in data
                    data = self.intercept(pipe, data)
                await asyncio.sleep(self.delay)
                if not (pipe.dead or writer.is_closing()):
                    writer.write(data)
        if not pipe.dead:
            self.hang_up(pipe)

    async def close(self):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)
