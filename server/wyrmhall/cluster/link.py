"""The connections to Redis."""

import asyncio
import contextlib
import hashlib
from collections.abc import Awaitable, Iterator
from functools import cache
from typing import Any, TypeVar

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import NoScriptError, RedisError
from redis.exceptions import TimeoutError as RedisTimeoutError

from wyrmhall.cluster.address import SHORT_HANDSHAKE, parse_address
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")

FAULTS = (RedisError, OSError)
NO_ANSWER = "it did not answer in time"

_CONNECTIONS = 16
_STEP_SECONDS = 0.05
_CLOSE_SECONDS = 0.1


class Unusable(RedisError):
    """Redis answers, but this node cannot go on with it. The message says why."""


def unreachable(cause: str) -> Refusal:
    return unavailable("redis", "this node cannot reach the others; try again", cause)


def connections(url: str, count: int) -> BlockingConnectionPool:
    """They have no timeouts of their own, which would fire whenever the event loop is late."""
    waits = dict.fromkeys(("timeout", "socket_timeout", "socket_connect_timeout"))
    return BlockingConnectionPool.from_url(url, max_connections=count, **SHORT_HANDSHAKE, **waits)


@cache
def _digest(script: str) -> str:
    return hashlib.sha1(script.encode(), usedforsecurity=False).hexdigest()


class _Countdown:
    """Ends a timeout after many short steps, so that a blocked event loop uses up only one."""

    def __init__(self, timeout: asyncio.Timeout, seconds: float) -> None:
        self._timeout = timeout
        self._left = seconds
        self._step()

    def _step(self) -> None:
        if self._left <= 0:
            self.end()
        else:
            self._left -= _STEP_SECONDS
            self.timer = asyncio.get_running_loop().call_later(_STEP_SECONDS, self._step)

    def end(self) -> None:
        if not self._timeout.expired():
            self._timeout.reschedule(0)


class RedisLink:
    """A client that never repeats a command by itself and never waits long."""

    def __init__(self, url: str, timeout_ms: int) -> None:
        self.address = parse_address(url)
        # Channels ignore the database number, so it goes into their names.
        self.prefix = f"wyrmhall:{self.address.number}:"
        self.timeout = timeout_ms / 1000
        self.down: str | None = "this node has not started"
        """Why requests are refused without being tried, if they are."""
        self._clients: list[Redis] = []
        self._countdowns: set[_Countdown] = set()

    def open(self, url: str) -> None:
        self._client = Redis.from_pool(connections(url, _CONNECTIONS))
        # The heartbeat and the publisher never wait behind requests.
        self.priority = Redis.from_pool(connections(url, 2))
        self._clients += [self._client, self.priority]

    async def drop(self) -> None:
        """Fail the commands in flight, and close every connection."""
        for countdown in self._countdowns:
            countdown.end()
        for client in self._clients:
            # Closing starts at once, but on a dead link it may never finish.
            with contextlib.suppress(*FAULTS):
                await self.wait(client.aclose(), _CLOSE_SECONDS)
        self._clients = []

    async def wait(self, command: Awaitable[T], seconds: float | None = None) -> T:
        """Raises one of `FAULTS` if the command fails or takes too long."""
        async with asyncio.timeout(None) as timeout:
            countdown = _Countdown(timeout, seconds or self.timeout)
            self._countdowns.add(countdown)
            try:
                return await command
            finally:
                countdown.timer.cancel()
                self._countdowns.remove(countdown)

    async def ask(self, *command: Any) -> Any:
        """Send a command for a request, which is refused if that fails."""
        with self._or_refuse():
            return await self.wait(self._client.execute_command(*command))  # type: ignore[no-untyped-call]

    async def run(self, script: str, *arguments: Any) -> Any:
        with self._or_refuse():
            return await self._evaluate(self._client, script, arguments)

    async def run_first(self, script: str, *arguments: Any) -> Any:
        """Run a script ahead of any requests. Raises one of `FAULTS`."""
        return await self._evaluate(self.priority, script, arguments)

    async def _evaluate(self, client: Redis, script: str, arguments: tuple[Any, ...]) -> Any:
        """A script is named if Redis knows it, which saves Redis reading and hashing it."""
        try:
            return await self.wait(client.evalsha(_digest(script), 0, self.prefix, *arguments))
        except NoScriptError:
            return await self.wait(client.eval(script, 0, self.prefix, *arguments))

    @contextlib.contextmanager
    def _or_refuse(self) -> Iterator[None]:
        if self.down:
            raise unreachable(self.down)
        try:
            yield
        except FAULTS as error:
            raise unreachable(self.down or self.explain(error)) from error

    def explain(self, error: BaseException) -> str:
        """One line for the log, without any password."""
        if isinstance(error, TimeoutError | RedisTimeoutError):
            return NO_ANSWER
        line = str(error).partition("\n")[0].partition(" script: ")[0]
        return self.address.censor(line) or type(error).__name__
