"""The HTTP API. The routes of tournaments are in a module of their own."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, cast

import msgspec

from wyrmhall_client import errors
from wyrmhall_client.address import Address, clan_id
from wyrmhall_client.exports import export_lines
from wyrmhall_client.link import OPEN_TIMEOUT, Message, backoff, decode
from wyrmhall_client.paths import api_path, undotted
from wyrmhall_client.tournament_routes import TournamentRoutes
from wyrmhall_protocol import api
from wyrmhall_protocol.codecs import JSON
from wyrmhall_protocol.documents import Listing, ServerInfo
from wyrmhall_protocol.topics.clans import Clan, ClanList, UsersClan
from wyrmhall_protocol.topics.eyrie import MasterCard, MasterRanks
from wyrmhall_protocol.topics.ladder import Ladder
from wyrmhall_protocol.topics.profiles import RatingCurve, RatingHistory
from wyrmhall_protocol.topics.ratings import MatchRatings, RatedSeat

if TYPE_CHECKING:
    import httpx

READ_TIMEOUT = 60.0
MAX_BODY = 64 * 1024 * 1024

_CODES = {401: "unauthorized", 403: "forbidden", 404: "not_found", 429: "rate_limited"}


class Api(TournamentRoutes):
    """A client for the HTTP routes. A hall with a closed API needs the `token`."""

    def __init__(self, address: str | Address, token: str | None = None) -> None:
        self.address = Address.parse(address)
        if token is not None and not (token.isascii() and token.isprintable()):
            raise errors.Unauthorized("unauthorized", "a token is printable ASCII")
        self.token = token

    async def health(self) -> api.Health:
        return cast(api.Health, await self._json("/healthz"))

    async def readiness(self) -> api.Health:
        return cast(api.Health, await self._json("/readyz", accept=503))

    async def metrics(self) -> str:
        return (await self._read("/metrics")).decode()

    async def server(self) -> ServerInfo:
        return cast(ServerInfo, await self._json("/api/server"))

    async def games(self) -> list[api.GameInfo]:
        return (await self.catalogue())["games"]

    async def catalogue(self) -> api.Games:
        """The games on offer, and those that are installed but `withheld`."""
        return cast(api.Games, await self._json("/api/games"))

    async def game_schema(self, game: str) -> dict[str, Any]:
        return await self._json(api_path("games", game, "schema"))

    async def tables(
        self,
        *,
        game: str | None = None,
        status: Literal["waiting", "playing", "finished"] | None = None,
        limit: int | None = None,
        after: str | None = None,
    ) -> api.Tables:
        path = api_path("tables", game=game, status=status, limit=limit, after=after)
        return cast(api.Tables, await self._json(path))

    async def table(self, table: str) -> Listing:
        return cast(Listing, await self._json(api_path("tables", table)))

    async def replay(self, table: str) -> dict[str, Any]:
        """The replay file as plain JSON values, which is the form that its digest covers."""
        return await self._json(api_path("tables", table, "replay"))

    async def frames(
        self,
        table: str,
        view: int | Literal["spectator", "open"] = "spectator",
        *,
        since: int | None = None,
    ) -> api.Frames:
        """A caster also gets a running table's open view, as far as its delay has released."""
        path = api_path("tables", table, "frames", view=view, since=since)
        return cast(api.Frames, await self._json(path))

    async def profile(self, user: str) -> api.Profile:
        return cast(api.Profile, await self._json(api_path("users", undotted(user))))

    async def history(
        self,
        user: str,
        *,
        game: str | None = None,
        limit: int | None = None,
        after: str | None = None,
    ) -> api.History:
        path = api_path("users", undotted(user), "history", game=game, limit=limit, after=after)
        return cast(api.History, await self._json(path))

    async def rating_history(self, user: str) -> dict[str, RatingCurve]:
        """A user's rating after each rated match, by game."""
        path = api_path("users", undotted(user), "ratings")
        return cast(RatingHistory, await self._json(path))["games"]

    async def leaderboard(
        self, game: str, *, limit: int | None = None, bots: bool = False
    ) -> list[api.Standing]:
        """The best people at a game, or with `bots` the best bot accounts."""
        path = api_path("leaderboards", game, limit=limit, bots="true" if bots else None)
        return cast(api.Leaderboard, await self._json(path))["players"]

    async def ladder(self, game: str) -> Ladder:
        """A game's ladder of bot accounts, with the house bots' marks."""
        return cast(Ladder, await self._json(api_path("ladders", game)))

    def match_lines(
        self,
        *,
        game: str | None = None,
        user: str | None = None,
        rated: bool | None = None,
        since: int | None = None,
        until: int | None = None,
        after: str | None = None,
    ) -> AsyncGenerator[bytes, None]:
        """Every finished public match, each as a line of JSON. `after` is a line's `cursor`."""
        flag = None if rated is None else str(rated).lower()
        query = {"game": game, "user": user, "rated": flag, "since": since, "until": until}
        return export_lines(lambda path: self._respond(path, {}), query, after)

    async def match_ratings(self, table: str) -> list[RatedSeat]:
        """What a match did to each seat's rating. It is empty until the match has been rated."""
        return cast(MatchRatings, await self._json(api_path("tables", table, "ratings")))["seats"]

    async def clans(
        self, search: str | None = None, *, limit: int | None = None, after: str | None = None
    ) -> ClanList:
        """The largest first, or those with a word in their name that starts like `search`."""
        path = api_path("clans", search=search, limit=limit, after=after)
        return cast(ClanList, await self._json(path))

    async def clan(self, clan: str) -> Clan:
        return cast(Clan, await self._json(api_path("clans", clan_id(clan))))

    async def clan_of(self, user: str) -> UsersClan:
        return cast(UsersClan, await self._json(api_path("users", undotted(user), "clan")))

    async def masters(self) -> MasterRanks:
        return cast(MasterRanks, await self._json("/api/masters"))

    async def master(self, user: str) -> MasterCard:
        return cast(MasterCard, await self._json(api_path("users", undotted(user), "master")))

    async def download_data(self, file: BinaryIO) -> None:
        """Write all that the server keeps about the token's user to a file, as JSON."""
        async with self._get("/api/account/data", {}) as chunks:
            async for chunk in chunks:
                file.write(chunk)

    async def asyncapi(self) -> dict[str, Any]:
        return await self._json("/api/spec/asyncapi.json")

    async def schema(self) -> dict[str, Any]:
        return await self._json("/api/spec/schema.json")

    async def openapi(self) -> dict[str, Any]:
        return await self._json("/api/spec/openapi.json")

    async def stream(self, table: str) -> AsyncGenerator[Message, None]:
        """A spectator's messages, to the end of the match. A broken stream resumes by itself."""
        async with aclosing(self.events(api_path("tables", table, "stream"))) as messages:
            async for message in messages:
                yield message
                if message.get("public", {}).get("status") in ("finished", "aborted"):
                    return

    def tv_stream(self, game: str) -> AsyncGenerator[Message, None]:
        """A spectator's messages, match after match."""
        return self.events(api_path("tv", game, "stream"))

    async def events(self, path: str) -> AsyncGenerator[Message, None]:
        """The messages of any route that streams. It connects again whenever the stream ends."""
        headers = {"Accept": "text/event-stream"}
        heard, failures = False, 0
        while True:
            try:
                async with aclosing(_read_in_task(self._get(path, headers))) as chunks:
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

    async def _json(
        self, path: str, *, accept: int = 200, post: bytes | None = None
    ) -> dict[str, Any]:
        body = _document(await self._read(path, accept, post))
        if body is None:
            raise self.address.unreachable(ValueError(f"{path} is not a JSON object"))
        return body

    async def _read(self, path: str, accept: int = 200, post: bytes | None = None) -> bytes:
        async with self._get(path, {}, accept, post) as chunks:
            return await self._collect(path, chunks)

    @asynccontextmanager
    async def _get(
        self, path: str, headers: dict[str, str], accept: int = 200, post: bytes | None = None
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        """Give the body's chunks as they arrive."""
        async with self._respond(path, headers, accept, post) as response:
            yield response.aiter_raw()

    @asynccontextmanager
    async def _respond(
        self, path: str, headers: dict[str, str], accept: int = 200, post: bytes | None = None
    ) -> AsyncIterator["httpx.Response"]:
        """Give the response with its body unread, or raise the refusal that its status means."""
        # Imported on first use: httpx is slow to load, and many programs need only the socket.
        from wyrmhall_client import transport

        if post:
            headers = headers | {"Content-Type": "application/json"}
        if self.token:
            headers = headers | {"Authorization": f"Bearer {self.token}"}
        async with transport.get(
            self.address, path, headers, OPEN_TIMEOUT, READ_TIMEOUT, post
        ) as response:
            if (status := response.status_code) not in (200, accept):
                chunks = response.aiter_raw()
                code = _CODES.get(status, "unavailable" if status >= 500 else "bad_request")
                problem = {"code": code, "message": f"HTTP {status} for {path}"}
                raise errors.refusal(problem | (_document(await self._collect(path, chunks)) or {}))
            yield response

    async def _collect(self, path: str, chunks: AsyncIterator[bytes]) -> bytes:
        body = bytearray()
        async for chunk in chunks:
            body += chunk
            if len(body) > MAX_BODY:
                raise self.address.unreachable(ValueError(f"{path} is too large"))
        return bytes(body)


async def _read_in_task(
    body: AbstractAsyncContextManager[AsyncIterator[bytes]],
) -> AsyncGenerator[bytes, None]:
    """Yield a body's chunks, while a separate task holds its connection.

    A program may end with a stream still open. `asyncio.run` then cancels that task cleanly. If
    a generator held the connection, asyncio would close it twice at once and print the error.
    """
    chunks: asyncio.Queue[bytes | Exception | None] = asyncio.Queue(1)

    async def read() -> None:
        try:
            async with body as arriving:
                async for chunk in arriving:
                    await chunks.put(chunk)
        except Exception as error:
            await chunks.put(error)
        else:
            await chunks.put(None)

    reader = asyncio.create_task(read())
    try:
        while (chunk := await chunks.get()) is not None:
            if isinstance(chunk, Exception):
                raise chunk
            yield chunk
    finally:
        if reader.cancel():
            await asyncio.wait([reader])


async def _split_events(chunks: AsyncIterator[bytes]) -> AsyncGenerator[dict[str, str], None]:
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
