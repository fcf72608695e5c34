"""Every route of the HTTP API."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any, Literal, cast
from urllib.parse import quote, urlencode

import httptools
import msgspec

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_client.link import OPEN_TIMEOUT, Message, backoff, decode
from wyrmhall_protocol import api
from wyrmhall_protocol.codecs import JSON
from wyrmhall_protocol.documents import Listing, ServerInfo

READ_TIMEOUT = 60.0
MAX_BODY = 64 * 1024 * 1024

_CODES = {401: "unauthorized", 403: "forbidden", 404: "not_found", 429: "rate_limited"}


class Api:
    """It needs no socket and no user. `token` opens that user's private history."""

    def __init__(self, address: str | Address, token: str | None = None) -> None:
        self.address = Address.parse(address)
        if token is not None and not (token.isascii() and token.isprintable()):
            raise errors.Unauthorized("unauthorized", "a token is printable ASCII")
        self._token = token

    async def health(self) -> api.Health:
        return cast(api.Health, await self._json("/healthz"))

    async def readiness(self) -> api.Health:
        return cast(api.Health, await self._json("/readyz", accept=503))

    async def metrics(self) -> str:
        return (await self._read("/metrics")).decode()

    async def server(self) -> ServerInfo:
        return cast(ServerInfo, await self._json("/api/server"))

    async def games(self) -> list[api.GameInfo]:
        return cast(api.Games, await self._json("/api/games"))["games"]

    async def game_schema(self, game: str) -> dict[str, Any]:
        return await self._json(_path("games", game, "schema"))

    async def tables(
        self,
        *,
        game: str | None = None,
        status: Literal["waiting", "playing", "finished"] | None = None,
        limit: int | None = None,
        after: str | None = None,
    ) -> api.Tables:
        path = _path("tables", game=game, status=status, limit=limit, after=after)
        return cast(api.Tables, await self._json(path))

    async def table(self, table: str) -> Listing:
        return cast(Listing, await self._json(_path("tables", table)))

    async def replay(self, table: str) -> dict[str, Any]:
        """The replay file as plain JSON values, which is the form that its digest covers."""
        return await self._json(_path("tables", table, "replay"))

    async def frames(
        self, table: str, view: int | Literal["spectator", "open"] = "spectator"
    ) -> api.Frames:
        return cast(api.Frames, await self._json(_path("tables", table, "frames", view=view)))

    async def profile(self, user: str) -> api.Profile:
        return cast(api.Profile, await self._json(_path("users", user)))

    async def history(
        self,
        user: str,
        *,
        game: str | None = None,
        limit: int | None = None,
        after: str | None = None,
    ) -> api.History:
        path = _path("users", user, "history", game=game, limit=limit, after=after)
        return cast(api.History, await self._json(path, signed=True))

    async def leaderboard(self, game: str, *, limit: int | None = None) -> list[api.Standing]:
        board = await self._json(_path("leaderboards", game, limit=limit))
        return cast(api.Leaderboard, board)["players"]

    async def asyncapi(self) -> dict[str, Any]:
        return await self._json("/api/spec/asyncapi.json")

    async def openapi(self) -> dict[str, Any]:
        return await self._json("/api/spec/openapi.json")

    async def stream(self, table: str) -> AsyncGenerator[Message, None]:
        """A spectator's messages, to the end of the match. A broken stream resumes by itself."""
        async with aclosing(self._events(_path("tables", table, "stream"))) as messages:
            async for message in messages:
                yield message
                if message.get("public", {}).get("status") in ("finished", "aborted"):
                    return

    def tv_stream(self, game: str) -> AsyncGenerator[Message, None]:
        """A spectator's messages, match after match."""
        return self._events(_path("tv", game, "stream"))

    async def _events(self, path: str) -> AsyncGenerator[Message, None]:
        headers = {"Accept": "text/event-stream"}
        heard, failures = False, 0
        while True:
            try:
                async with aclosing(self._get(path, headers)) as chunks:
                    async for event in _split_events(chunks):
                        if "id" in event:
                            headers["Last-Event-ID"] = event["id"]
                        if "data" in event:
                            heard, failures = True, 0
                            yield decode(JSON, event["data"])
            except (errors.Unreachable, errors.Unavailable):
                if not heard or failures >= 20:
                    raise
            await asyncio.sleep(backoff(failures))
            failures += 1

    async def _json(self, path: str, *, accept: int = 200, signed: bool = False) -> dict[str, Any]:
        body = _document(await self._read(path, accept, signed))
        if body is None:
            raise self.address.unreachable(ValueError(f"{path} is not a JSON object"))
        return body

    async def _read(self, path: str, accept: int = 200, signed: bool = False) -> bytes:
        headers = {"Authorization": f"Bearer {self._token}"} if signed and self._token else {}
        body = bytearray()
        async with aclosing(self._get(path, headers, accept)) as chunks:
            async for chunk in chunks:
                body += chunk
                if len(body) > MAX_BODY:
                    raise self.address.unreachable(ValueError(f"{path} is too large"))
        return bytes(body)

    async def _get(
        self, path: str, headers: dict[str, str], accept: int = 200
    ) -> AsyncGenerator[bytes, None]:
        """The body of a GET, as it arrives."""
        address, response = self.address, _Response()
        headers = {"Host": address.authority, "Connection": "close", **headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer = None
        try:
            async with asyncio.timeout(OPEN_TIMEOUT):
                reader, writer = await asyncio.open_connection(
                    address.host, address.port, ssl=address.secure or None
                )
            writer.write(f"GET {address.prefix}{path} HTTP/1.1\r\n{head}\r\n".encode())
            parser = httptools.HttpResponseParser(response)
            while not response.complete and len(response.body) < MAX_BODY:
                async with asyncio.timeout(READ_TIMEOUT):
                    if not (data := await reader.read(65536)):
                        break
                parser.feed_data(data)
                if response.body and parser.get_status_code() in (200, accept):
                    yield response.take()
        except (OSError, httptools.HttpParserError, httptools.HttpParserUpgrade) as error:
            raise address.unreachable(error) from error
        finally:
            if writer is not None:
                writer.transport.abort()
        status = parser.get_status_code()
        if not status:
            raise address.unreachable(ValueError("it closed the connection without an answer"))
        if status not in (200, accept):
            code = _CODES.get(status, "unavailable" if status >= 500 else "bad_request")
            problem = {"code": code, "message": f"HTTP {status} for {path}"}
            raise errors.refusal(problem | (_document(response.take()) or {}))


class _Response:
    """What the HTTP parser calls."""

    def __init__(self) -> None:
        self.body = bytearray()
        self.complete = False

    def on_body(self, data: bytes) -> None:
        self.body += data

    def on_message_complete(self) -> None:
        self.complete = True

    def take(self) -> bytes:
        body, self.body = self.body, bytearray()
        return bytes(body)


async def _split_events(
    chunks: AsyncGenerator[bytes, None],
) -> AsyncGenerator[dict[str, str], None]:
    """Server-Sent Events, each as its fields."""
    rest = b""
    event: dict[str, str] = {}
    async for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            name, colon, value = line.rstrip(b"\r").decode(errors="replace").partition(":")
            value = value.removeprefix(" ")
            if name == "data" and name in event:
                event[name] += f"\n{value}"
            elif name:
                event[name] = value
            elif not colon:
                yield event
                event = {}


def _document(body: bytes) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(body, type=dict[str, Any])
    except ValueError:
        return None


def _path(*parts: str, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value is not None})
    path = "/".join(quote(part, safe="") for part in parts)
    return f"/api/{path}?{given}" if given else f"/api/{path}"
