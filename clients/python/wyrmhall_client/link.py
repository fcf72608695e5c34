"""One user's connection to a server. It reconnects, and resends the requests that allow it."""

import asyncio
import inspect
import itertools
import logging
import random
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, fields
from typing import Any, cast

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Subprotocol

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_protocol import requests as rq
from wyrmhall_protocol.codecs import BadFrame, Codec, read_request
from wyrmhall_protocol.errors import Close
from wyrmhall_protocol.limits import FrameLimits
from wyrmhall_protocol.replies import Welcome

log = logging.getLogger("wyrmhall_client")

Message = dict[str, Any]
Jwt = str | Callable[[], str | Awaitable[str]]
"""A site's JWT for its user, or a function that gives a fresh one."""

OPEN_TIMEOUT = 10.0
MAX_FRAME = 16 * 1024 * 1024

NOT_RESENT = tuple(kind for kind in rq.REQUESTS.values() if kind.resend == "never")
# A match would stall without these, so they are retried after `rate_limited`. Others raise it.
PATIENT = (rq.Move, rq.Undo, rq.Ready)


def backoff(attempt: int) -> float:
    """Seconds before a retry. The jitter keeps a stopped node's clients from returning at once."""
    return random.uniform(0.25, 1.0) * min(5.0, 0.1 * 2.0 ** min(attempt, 10))


async def open_socket(address: Address, codec: Codec, **options: Any) -> ClientConnection:
    try:
        return await connect(
            address.ws,
            subprotocols=[Subprotocol(codec.subprotocol)],
            compression=None,
            proxy=address.proxy,
            open_timeout=OPEN_TIMEOUT,
            close_timeout=2,
            max_size=MAX_FRAME,
            **options,
        )
    except (OSError, EOFError, WebSocketException) as error:
        raise address.unreachable(error) from error


def decode(codec: Codec, frame: str | bytes) -> Message:
    """Decode a frame. An unreadable one gets an empty type, so that it is ignored."""
    try:
        message = codec.decode(frame)
    except ValueError:
        message = None
    if isinstance(message, dict) and isinstance(message.get("type"), str):
        return message
    log.warning("ignored a frame that is not a %s message", codec.name)
    return {"type": ""}


async def exchange(
    address: Address, codec: Codec, request: rq.Request
) -> tuple[ClientConnection, Message, list[Message]]:
    """Open a socket and make one request. Returns the socket, the `ok` and any earlier pushes."""
    socket = await open_socket(address, codec)
    pushes = []
    try:
        async with asyncio.timeout(OPEN_TIMEOUT):
            await socket.send(codec.encode(request), text=not codec.binary)
            while (message := decode(codec, await socket.recv()))["type"] not in ("ok", "error"):
                pushes.append(message)
        if message["type"] == "error":
            raise errors.refusal(message)
    except BaseException as error:
        socket.transport.abort()
        if isinstance(error, ConnectionClosed | TimeoutError):
            raise _final(error) or address.unreachable(error) from error
        raise
    return socket, message, pushes


def _final(error: Exception) -> errors.Closed | None:
    """The error to raise if the close code forbids reconnecting, or else None."""
    close = error.rcvd if isinstance(error, ConnectionClosed) else None
    if close and close.code == Close.REVOKED:
        return errors.Revoked("the token was revoked")
    if close and close.code == Close.BANNED:
        return errors.Banned(f"banned from this server: {close.reason or 'no reason given'}")
    return None


@dataclass(slots=True)
class _Pending:
    request: rq.Request
    frame: bytes
    answer: asyncio.Future[Any]
    sent: bool = False
    refusals: int = 0
    first_refused: float = 0.0


class Link:
    """Requests go out in the order made. While the socket is down they wait."""

    welcome: Welcome

    def __init__(self, address: Address, codec: Codec, retry_for: float | None) -> None:
        self.address = address
        self.codec = codec
        self.error: errors.WyrmhallError | None = None
        """Why the link has ended for good."""
        self.on_push: Callable[[Message], None] = lambda message: None
        self.on_resume: Callable[[], None] = lambda: None
        """Called on each new socket but the first. Its requests go ahead of those resent."""
        self.on_end: Callable[[errors.WyrmhallError], None] = lambda error: None
        self._retry_for = float("inf") if retry_for is None else retry_for
        self._ids = itertools.count(2)
        self._pending: dict[int, _Pending] = {}
        self._outbox: asyncio.Queue[_Pending] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._limits = FrameLimits()
        self._socket: ClientConnection | None = None
        self._jwt: Jwt | None = None

    @property
    def connected(self) -> bool:
        return self._outbox is not None

    async def open(self, hello: rq.Hello, jwt: Jwt | None = None) -> None:
        self._jwt = jwt
        if jwt is not None:
            hello = await _hello_with(jwt)
        self.spawn(self._run(*await self._greet(hello)))

    async def close(self) -> None:
        self._end(errors.Closed("the client is closed"))
        if self._socket is not None:
            await self._socket.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run `work` until it is done or the link is closed."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def request(self, request: rq.Request) -> asyncio.Future[Any]:
        """Give the request an id and queue it. The future gets the fields of its `ok`."""
        answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        request.id = request_id = next(self._ids)
        try:
            if self.error is not None:
                raise self.error
            pending = _Pending(request, self._encode(request), answer)
        except errors.WyrmhallError as error:
            answer.set_exception(error)
            return answer
        self._pending[request_id] = pending
        answer.add_done_callback(lambda _: self._pending.pop(request_id, None))
        if self._outbox is not None:
            self._outbox.put_nowait(pending)
        return answer

    def tell(self, request: rq.Request) -> None:
        """Make a request whose answer nobody waits for."""

        def note(answer: asyncio.Future[Any]) -> None:
            if not answer.cancelled() and (error := answer.exception()):
                log.info("%s failed: %s", type(request).__name__, error)

        self.request(request).add_done_callback(note)

    def _encode(self, request: rq.Request) -> bytes:
        """Encode a request. Raise if the server would close, or could not read its id."""
        try:
            frame = self.codec.encode(request)
            if len(frame) > self._limits.frame_bytes:
                raise ValueError(f"a request may take at most {self._limits.frame_bytes} bytes")
            read_request(frame, self.codec, self._limits)
        except BadFrame as error:
            if error.id is None:
                raise errors.BadRequest("bad_request", error.message) from None
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise errors.BadRequest("bad_request", str(error)) from None
        return frame

    async def _greet(
        self, hello: rq.Hello, expected: str | None = None
    ) -> tuple[ClientConnection, list[Message]]:
        self._socket, welcome, pushes = await exchange(self.address, self.codec, hello)
        if expected is not None and welcome["user"]["id"] != expected:
            # The waiting requests are not theirs.
            self._socket.transport.abort()
            raise errors.Revoked("the JWT is now for another user")
        self.welcome = cast(Welcome, welcome)
        told = welcome.get("server", {}).get("limits", {})
        self._limits = FrameLimits(
            **{
                each.name: told.get(f"max_{each.name}", each.default)
                for each in fields(FrameLimits)
            }
        )
        self._outbox = asyncio.Queue()
        return self._socket, pushes

    async def _run(self, socket: ClientConnection, pushes: list[Message]) -> None:
        try:
            while True:
                await self._serve(socket, pushes)
                self.on_push({"type": "link", "connected": False})
                socket, pushes = await self._reconnect()
                waiting = list(self._pending.values())
                self.on_resume()
                for pending in waiting:
                    self._send_again(pending, self._outbox)
                self.on_push({"type": "link", "connected": True})
        except errors.WyrmhallError as error:
            self._end(error)
        except Exception as error:
            log.exception("could not follow the server")
            self._end(errors.Closed(f"could not follow the server: {error!r}"))
        finally:
            socket.transport.abort()

    async def _serve(self, socket: ClientConnection, pushes: list[Message]) -> None:
        """Read one socket to its end."""
        assert self._outbox is not None
        writer = self.spawn(self._write(socket, self._outbox))
        try:
            for push in pushes:
                self.on_push(push)
            while True:
                message = decode(self.codec, await socket.recv())
                if message["type"] in ("ok", "error"):
                    self._answered(message)
                else:
                    self.on_push(message)
        except ConnectionClosed as closed:
            if error := self.error or _final(closed):
                raise error from None
            log.info("lost the socket: %s", closed)
        finally:
            self._outbox = None
            writer.cancel()
        for pending in self._pending.values():
            if pending.sent and not _may_resend(pending.request):
                _fail(pending, errors.Interrupted("the connection broke before the answer came"))

    async def _write(self, socket: ClientConnection, outbox: asyncio.Queue[_Pending]) -> None:
        try:
            while True:
                pending = await outbox.get()
                if not pending.answer.done():
                    pending.sent = True
                    await socket.send(pending.frame, text=not self.codec.binary)
        except ConnectionClosed:
            pass  # `_serve` handles the close.

    async def _reconnect(self) -> tuple[ClientConnection, list[Message]]:
        deadline = time.monotonic() + self._retry_for
        cause = "the connection was lost"
        attempt = 0
        while time.monotonic() < deadline:
            await asyncio.sleep(backoff(attempt))
            attempt += 1
            try:
                return await self._greet_again()
            except errors.Unauthorized as error:
                raise errors.Revoked(error.message) from None
            except errors.Forbidden as error:
                raise errors.Banned(error.message) from None
            except (errors.Unreachable, errors.Unavailable, errors.RateLimited) as error:
                cause = str(error)
        raise errors.Unreachable(f"gave up after {self._retry_for:g} s: {cause}")

    async def _greet_again(self) -> tuple[ClientConnection, list[Message]]:
        try:
            return await self._greet(rq.Hello(1, token=self.welcome["token"]))
        except errors.Unauthorized:
            if not callable(self._jwt):
                raise errors.Revoked("the server no longer accepts the token") from None
        try:
            async with asyncio.timeout(OPEN_TIMEOUT):
                hello = await _hello_with(self._jwt)
        except Exception as error:
            raise errors.Unreachable(f"could not get a JWT: {error!r}") from error
        return await self._greet(hello, self.welcome["user"]["id"])

    def _answered(self, reply: Message) -> None:
        pending = self._pending.get(reply.get("id", 0))
        if pending is None or pending.answer.done():
            return
        if reply["type"] == "ok":
            del reply["type"], reply["id"]
            pending.answer.set_result(reply)
            return
        error = errors.refusal(reply)
        pending.first_refused = pending.first_refused or time.monotonic()
        if _worth_retrying(pending.request, error) and (
            time.monotonic() < pending.first_refused + self._retry_for
        ):
            loop = asyncio.get_running_loop()
            loop.call_later(backoff(pending.refusals), self._send_again, pending, self._outbox)
            pending.refusals += 1
        else:
            _fail(pending, error)

    def _send_again(self, pending: _Pending, outbox: asyncio.Queue[_Pending] | None) -> None:
        # Skip a retry scheduled on an earlier socket: reconnecting has already resent it.
        if outbox is not None and outbox is self._outbox:
            outbox.put_nowait(pending)

    def _end(self, error: errors.WyrmhallError) -> None:
        if self.error is None:
            self.error = error
            for pending in self._pending.values():
                _fail(pending, error)
            self.on_end(error)


async def _hello_with(jwt: Jwt) -> rq.Hello:
    fresh = jwt() if callable(jwt) else jwt
    return rq.Hello(1, jwt=await fresh if inspect.isawaitable(fresh) else fresh)


def _may_resend(request: rq.Request) -> bool:
    if request.resend == "with_key":
        return getattr(request, "key", None) is not None
    return not isinstance(request, NOT_RESENT)


def _worth_retrying(request: rq.Request, error: errors.Refused) -> bool:
    if isinstance(error, errors.Unavailable):
        return _may_resend(request)
    resuming = isinstance(request, rq.Watch) and request.since is not None
    return isinstance(error, errors.RateLimited) and (resuming or isinstance(request, PATIENT))


def _fail(pending: _Pending, error: Exception) -> None:
    if not pending.answer.done():
        pending.answer.set_exception(error)
