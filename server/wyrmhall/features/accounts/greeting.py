"""Answers `hello`, and says whose a token is."""

from collections.abc import Callable
from dataclasses import dataclass

from wyrmhall.cluster import Cluster
from wyrmhall.features.accounts.guests import Guests
from wyrmhall.features.accounts.holders import Holders, Visitor
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.arrivals import Arrivals, Rank
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import hashed
from wyrmhall.users.moderation import Banned, as_news
from wyrmhall_protocol.documents import ServerInfo, User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Hello, Welcome


@dataclass(frozen=True, slots=True)
class Greeting:
    cluster: Cluster
    online: OnlineUsers
    arrivals: Arrivals
    holders: Holders
    guests: Guests
    server_info: Callable[[], ServerInfo]

    async def hello(self, session: Session, request: Hello) -> Welcome:
        if session.user is not None:
            raise Refusal("bad_request", "this socket has said hello already")
        if request.token is not None:
            return await self.greet_holder(session, request.token)
        async with self.arrivals.turn(session, Rank.OTHER):
            user, token = await self.guests.admit(request, limit_key(session.address))
            return await self._welcome(session, user, token, [], [])

    async def greet_holder(self, session: Session, token: str) -> Welcome:
        try:
            return await self._greet_visitor(session, token)
        except Banned as banned:
            session.send(banned.news)
            raise

    async def authenticate(self, token: str) -> User:
        return (await self._find(token)).holder.user

    async def _greet_visitor(self, session: Session, token: str) -> Welcome:
        visitor = await self._find(token)
        user = visitor.holder.user["id"]
        rank = Rank.PLAYER if visitor.playing else Rank.RETURNING
        async with self.arrivals.turn(session, rank) as waited:
            if self.guests.visit_is_due(visitor.holder.seen_at):
                # A guest can expire until the visit is stored, so look again after that.
                await self.guests.note_visit(user)
                waited = True
            # News of a ban or a new name reaches only the sessions that have entered.
            while waited or self.online.changed_since(visitor.read_at, user, hashed(token)):
                visitor, waited = await self._find(token), False
            holder = visitor.holder
            session.token_expires_at = holder.token_expires_at
            session.hide(holder.muted, holder.blocked)
            welcome = await self._welcome(session, holder.user, token, visitor.tables, holder.muted)
            return {**welcome, **visitor.moderation}

    async def _find(self, token: str) -> Visitor:
        visitor = await self.holders.visitor(hashed(token))
        if visitor is None:
            raise Refusal("unauthorized", "the token is unknown, revoked or expired")
        if visitor.holder.banned:
            raise Banned(as_news(visitor.holder.user, visitor.moderation))
        return visitor

    async def _welcome(
        self, session: Session, user: User, token: str, tables: list[str], muted: list[str]
    ) -> Welcome:
        if not session.closed:
            session.token_hash = hashed(token)
            session.first_watches = len(tables) + 1
            session.has_tables = bool(tables)
            self.online.enter(session, user)
            await self.cluster.flush()
        return Welcome(
            user=user, token=token, tables=tables, muted=muted, server=self.server_info()
        )
