"""A loopback proxy between one node and its Redis or PostgreSQL, for faults at an exact moment."""

import asyncio
import contextlib
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, url):
        self._port = urlsplit(url).port
        self.url = url
        self.sprung = asyncio.Event()
        self._released = asyncio.Event()
        self._trap = self._spoil = None
        self._tasks = set()

    async def start(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self.url.replace(f":{self._port}/", f":{port}/")
        return self

    def hold(self, marker, *, reply=False):
        """Hold back the next request with these bytes in it, or else the reply to that request."""
        self._trap = (marker, reply)

    def lose(self, kind):
        """The node gets the next message of this kind under a name that it does not know."""
        self._spoil = b"\xa4type" + bytes([0xA0 + len(kind)]) + kind.encode()

    def disarm(self):
        self._trap = self._spoil = None

    def release(self):
        self._released.set()

    def _accept(self, reader, writer):
        task = asyncio.create_task(self._carry(reader, writer))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _carry(self, from_node, to_node):
        holds_reply = False

        async def outbound(data):
            nonlocal holds_reply
            if self._trap and self._trap[0] in data:
                (_, holds_reply), self._trap = self._trap, None
                if not holds_reply:
                    await self._spring()
            return data

        async def inbound(data):
            if holds_reply:
                await self._spring()
            if self._spoil and self._spoil in data:
                data, self._spoil = data.replace(self._spoil, self._spoil[:-1] + b"?", 1), None
                self.sprung.set()
            return data

        with contextlib.closing(to_node), contextlib.suppress(OSError):
            from_service, to_service = await asyncio.open_connection("127.0.0.1", self._port)
            with contextlib.closing(to_service):
                await asyncio.gather(
                    _pump(from_node, to_service, outbound), _pump(from_service, to_node, inbound)
                )

    async def _spring(self):
        self.sprung.set()
        await self._released.wait()

    async def close(self):
        self._server.close()
        self.release()
        await asyncio.gather(*self._tasks)


async def _pump(reader, writer, inspect):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(1 << 20):
            data = await inspect(data)
            if writer.is_closing():
                return
            writer.write(data)


async def first_sprung(proxies):
    """The place of the proxy whose trap is sprung first. The others are disarmed."""
    waits = [asyncio.create_task(proxy.sprung.wait()) for proxy in proxies]
    done, _ = await asyncio.wait(waits, timeout=90, return_when=asyncio.FIRST_COMPLETED)
    assert done, "no node reached the trap"
    first = waits.index(done.pop())
    for proxy, wait in zip(proxies, waits, strict=True):
        wait.cancel()
        if proxy is not proxies[first]:
            proxy.disarm()
            proxy.release()
    return first
