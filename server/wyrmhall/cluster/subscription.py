"""The connection on which a node hears the others. While Redis has it, the node is not dead."""

import asyncio
from collections.abc import Callable, Sequence

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from wyrmhall.cluster.link import FAULTS, RedisLink, Unusable, connections

_NEXT_TRY_SECONDS = 0.5


class Subscription:
    """A bare connection: PubSub would reconnect by itself, and hide that messages were lost."""

    def __init__(self, link: RedisLink, url: str) -> None:
        self._link = link
        self._pool = connections(url, 1)
        self._connections: list[AbstractConnection] = []
        self._heard = asyncio.Event()

    async def open(self, channels: Sequence[str]) -> None:
        """Tries overlap: one that began on a dead link hangs, even if the link has healed."""
        tries: list[asyncio.Task[AbstractConnection]] = []
        done: set[asyncio.Task[AbstractConnection]] = set()
        try:
            while not done:
                tries.append(asyncio.create_task(self._link.wait(self._subscribe(channels))))
                done, _ = await asyncio.wait(
                    tries, timeout=_NEXT_TRY_SECONDS, return_when=asyncio.FIRST_COMPLETED
                )
        finally:
            for each in tries:
                each.cancel()
            await asyncio.gather(*tries, return_exceptions=True)
        self._connection = min(done, key=lambda each: each.exception() is not None).result()
        for connection in self._connections:
            if connection is not self._connection:
                await connection.disconnect(nowait=True)

    async def _subscribe(self, channels: Sequence[str]) -> AbstractConnection:
        connection: AbstractConnection = self._pool.make_connection()  # type: ignore[no-untyped-call]
        self._connections.append(connection)
        await connection.connect()  # type: ignore[no-untyped-call]
        await connection.send_command("SUBSCRIBE", *channels)
        try:
            for _ in channels:
                await connection.read_response(push_request=True)
        except ResponseError as error:
            raise Unusable(f"it refuses SUBSCRIBE to {self._link.prefix}to:*: {error}") from None
        return connection

    async def listen(self, receive: Callable[[bytes], None]) -> None:
        """Raises when the connection ends."""
        try:
            while True:
                reply = await self._connection.read_response(push_request=True)
                self._heard.set()
                if reply[0] == b"message":
                    receive(reply[2])
        except FAULTS as error:
            raise Unusable(f"its subscription ended: {self._link.explain(error)}") from None

    async def watch(self, every: float, patience: float) -> None:
        """Raises when nothing is heard for `patience` seconds after a ping."""
        try:
            while True:
                await asyncio.sleep(every)
                await self._link.wait(self._ping(), patience)
        except FAULTS as error:
            raise Unusable(f"its subscription ended: {self._link.explain(error)}") from None

    async def _ping(self) -> None:
        self._heard.clear()
        await self._connection.send_command("PING")
        await self._heard.wait()

    async def close(self) -> None:
        for connection in self._connections:
            await connection.disconnect(nowait=True)
