"""The connection to Redis."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError

from wyrmhall.settings import StartError
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")

FAULTS = (RedisError, OSError, TimeoutError)
_CONNECTIONS = 16

log = logging.getLogger(__name__)


def unreachable() -> Refusal:
    return unavailable("redis", "this node cannot reach the others; try again")


class RedisLink:
    """A client that never repeats a command by itself and never waits long."""

    def __init__(self, url: str, timeout_ms: int) -> None:
        try:
            parts = urlsplit(url)
            if "@" in parts.path + parts.query + parts.fragment:
                # An unescaped `/`, `?` or `#` cuts a password in two, and we would show it.
                raise ValueError
            self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
            self.client = self._connect(url, _CONNECTIONS)
            # The heartbeat, the publisher and the subscriber never wait behind requests.
            self.priority = self._connect(url, 3)
            # The client finds an unknown option in the query only when it makes a connection.
            self.client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, RedisError):
            raise StartError(
                "--redis must look like redis://:PASSWORD@HOST:PORT/NUMBER, with any password "
                "percent-encoded"
            ) from None
        number = self.client.connection_pool.connection_kwargs.get("db", 0)
        # Channels ignore the database number, so it goes into their names.
        self.prefix = f"wyrmhall:{number}:"
        self._timeout = timeout_ms / 1000

    @staticmethod
    def _connect(url: str, connections: int) -> Redis:
        return Redis.from_pool(BlockingConnectionPool.from_url(url, max_connections=connections))

    async def ask(self, command: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(self._timeout):
                return await command
        except FAULTS as error:
            raise unreachable() from error

    async def run(self, script: str, *arguments: Any, client: Redis | None = None) -> Any:
        return await self.ask((client or self.client).eval(script, 0, self.prefix, *arguments))

    async def close(self) -> None:
        await self.client.aclose()
        await self.priority.aclose()
