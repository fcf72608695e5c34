"""Checks the token of an HTTP request, and ends a stream whose token is no longer good."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from starlette.requests import Request
from starlette.types import ASGIApp

from wyrmhall.gateway.http.responses import Endpoint, bearer_token
from wyrmhall.gateway.http.streams import Bearer, Stream, Streams
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import hashed
from wyrmhall.store.store import IDS_PER_QUERY
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal


class Holder(Protocol):
    @property
    def user(self) -> User: ...
    @property
    def banned(self) -> bool: ...


HoldersOf = Callable[[Sequence[str]], Awaitable[Mapping[str, Holder]]]
"""Given tokens' hashes, it finds who holds each that is still valid."""


@dataclass(frozen=True, slots=True)
class Bearers:
    holders_of: HoldersOf
    online: OnlineUsers
    streams: Streams

    async def identify(self, request: Request) -> Holder:
        """The holder of the request's token, who may be banned."""
        if not (token := bearer_token(request)):
            raise Refusal("unauthorized", "this needs your token, in `Authorization: Bearer`")
        token_hash, read_at = hashed(token), self.online.changes
        holder = (await self.holders_of([token_hash])).get(token_hash)
        if holder is None:
            raise Refusal("unauthorized", "the token is unknown, revoked or expired")
        request.state.bearer = Bearer(holder.user["id"], token_hash, read_at)
        return holder

    async def member(self, request: Request) -> User:
        holder = await self.identify(request)
        if holder.banned:
            raise Refusal("forbidden", "this user is banned")
        return holder.user

    def for_members(self, endpoint: Endpoint) -> Endpoint:
        async def guarded(request: Request) -> ASGIApp:
            await self.member(request)
            return await endpoint(request)

        return guarded

    async def recheck_changed(self) -> None:
        """Look again at the streams of whose user or token there has been news."""
        doubted = [
            (stream, bearer)
            for stream, bearer in self.streams.with_tokens()
            if self.online.changed_since(bearer.read_at, bearer.user, bearer.token_hash)
        ]
        await self._recheck(doubted)

    async def recheck_all(self) -> None:
        await self._recheck(self.streams.with_tokens())

    async def _recheck(self, streams: Sequence[tuple[Stream, Bearer]]) -> None:
        for start in range(0, len(streams), IDS_PER_QUERY):
            some, read_at = streams[start : start + IDS_PER_QUERY], self.online.changes
            holders = await self.holders_of([bearer.token_hash for _, bearer in some])
            for stream, bearer in some:
                holder, bearer.read_at = holders.get(bearer.token_hash), read_at
                if holder is None or holder.banned:
                    stream.end()
