"""One socket's requests. Each is answered once, and those for one table in the order sent."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from wyrmhall import metrics
from wyrmhall.background import Background
from wyrmhall.callbacks import wait_for_answer
from wyrmhall.clock import Clock
from wyrmhall.gateway import framing
from wyrmhall.gateway.admission import Address
from wyrmhall.gateway.socket.reader import RequestReader
from wyrmhall.gateway.throttle import Throttle
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall.settings import Settings
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.codecs import BadFrame, Codec
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Close, Refusal
from wyrmhall_protocol.messages import AtTable, Request
from wyrmhall_protocol.topics.accounts import Hello
from wyrmhall_protocol.topics.connection import Ping, Time

MAX_PENDING = 256
"""With this many requests unanswered, the socket is not read."""
MAX_REFUSED = 1000
"""The socket is closed when its frames over the rate limit outnumber the others by this many."""

Reply = Mapping[str, Any]
OnReply = Callable[[AtTable, Reply | Refusal], None]
Handler = Callable[["Session", Any], Awaitable[Reply | None]]
"""Does one kind of request. It returns the fields of its `ok`, or raises a refusal."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class CallbackHandler:
    """Handles a request about a table with a callback. That saves a task for every move."""

    start: Callable[["Session", Any, OnReply], None]

    async def __call__(self, session: "Session", request: AtTable) -> Reply:
        return await wait_for_answer(
            lambda done: self.start(session, request, lambda _, reply: done(reply))
        )


class Connection(Protocol):
    def write(self, frame: bytes) -> None: ...

    def write_soon(self, frame: bytes) -> None: ...

    def wake(self) -> None:
        """The session may want more frames again."""

    def close(self, code: int, reason: str = "") -> None: ...


@dataclass(frozen=True, slots=True)
class SessionContext:
    settings: Settings
    clock: Clock
    background: Background
    fanout: Fanout
    handlers: Mapping[type[Request], Handler]
    readers: Mapping[Codec, RequestReader]


class Session(Viewer):
    __slots__ = (
        "_codec",
        "_connection",
        "_context",
        "_dismissal",
        "_early",
        "_greeting",
        "_lanes",
        "_reader",
        "_refused",
        "_throttle",
        "address",
        "first_watches",
        "has_tables",
        "pending",
        "token_expires_at",
        "token_hash",
    )

    def __init__(
        self, context: SessionContext, connection: Connection, codec: Codec, address: Address
    ) -> None:
        super().__init__(framing.WEBSOCKET[codec], connection.write)
        self.write_soon = connection.write_soon
        self.address = address
        self.token_hash = ""
        self.token_expires_at: int | None = None
        self.first_watches = 0
        """How many more of its watches are part of arriving, and so go first in a crowd."""
        self.has_tables = False
        """Whether its user had an unfinished table when it said hello."""
        self.pending = 0
        self._context = context
        self._connection = connection
        self._codec = codec
        self._reader = context.readers[codec]
        self._lanes: dict[str | None, tuple[Request, ...]] = {}
        """For each table that has a request under way, the requests that wait behind it."""
        self._greeting = False
        self._early: tuple[bytes, bool] | None = None
        """A message that came before `hello` was answered. Until one does, the socket is read, so
        that a client which gives up is noticed."""
        self._dismissal: tuple[Close, str] | None = None
        rate, unlimited = context.settings.requests_per_second, context.settings.no_rate_limits
        self._throttle = None if unlimited else Throttle(rate, context.clock)
        self._refused = 0

    @property
    def me(self) -> User:
        if self.user is None:
            raise Refusal("unauthorized", "say hello first")
        return self.user

    @property
    def wants_more(self) -> bool:
        return not (self.behind or self._early or self.closed) and self.pending < MAX_PENDING

    def receive(self, payload: bytes, binary: bool) -> None:
        if self._greeting:
            self._early = (payload, binary)
            return
        allowed = self._throttle is None or self.within_rate()
        try:
            if binary != self._codec.binary:
                kind = "binary" if self._codec.binary else "text"
                raise BadFrame(f"{self._codec.subprotocol} takes {kind} frames")
            request = self._reader.read(payload)
        except BadFrame as refusal:
            self._refuse(refusal.id, refusal)
            return
        if not allowed:
            limit = f"the limit is {self._context.settings.requests_per_second} requests a second"
            self._refuse(request.id, Refusal("rate_limited", limit))
        elif self.user is None and request.needs_hello:
            self._refuse(request.id, Refusal("unauthorized", "say hello first"))
        elif type(request) is Ping:
            self._answer_ping(request)
        else:
            self._dispatch(request)

    def within_rate(self) -> bool:
        """Count a frame against the rate limit."""
        if self._throttle is None or self._throttle.allows():
            self._refused = max(0, self._refused - 1)
            return True
        self._refused += 1
        if self._refused > MAX_REFUSED:
            self._connection.close(Close.POLICY, "far too many requests")
        return False

    async def perform(self, request: Request) -> Reply:
        """Do a request as part of another, with all of its guards. The client is sent no reply."""
        return await self._context.handlers[type(request)](self, request) or {}

    def dismiss(self, code: Close, reason: str) -> None:
        """Send and read nothing more, and close once the requests under way are answered."""
        self._dismissal = (code, reason)
        self._context.fanout.leave(self)
        if not self.pending:
            self._connection.close(code, reason)

    def dismiss_revoked(self) -> None:
        self.dismiss(Close.REVOKED, "the token was revoked")

    def dismiss_without_token(self) -> None:
        """Its token is no longer valid. A client may come back only if that has merely run out."""
        if self.token_expires_at is not None and self.token_expires_at <= self._context.clock.now():
            self.dismiss(Close.EXPIRED, "the token has expired")
        else:
            self.dismiss_revoked()

    def dismiss_banned(self) -> None:
        # Moderation may have dismissed it already, with the ban's reason.
        if self._dismissal is None:
            self.dismiss(Close.BANNED, "this user is banned")

    def _answer_ping(self, request: Ping) -> None:
        reply = Time(time=self._context.clock.now())
        if self.watching:
            reply["seqs"] = self._context.fanout.last_seqs(self)
        self.send({"type": "ok", "id": request.id, **reply})

    def _dispatch(self, request: Request) -> None:
        self.pending += 1
        self._greeting = type(request) is Hello
        lane = request.table if isinstance(request, AtTable) else None
        if lane in self._lanes:
            self._lanes[lane] += (request,)
        elif type(handler := self._context.handlers[type(request)]) is CallbackHandler:
            self._lanes[lane] = ()
            handler.start(self, request, self._called_back)
        else:
            self._lanes[lane] = (request,)
            self._context.background.spawn(self._serve(lane))

    def _called_back(self, request: AtTable, reply: Reply | Refusal) -> None:
        self._reply(request.id, reply)
        if waiting := self._lanes.pop(request.table):
            self._lanes[request.table] = waiting
            self._context.background.spawn(self._serve(request.table))

    async def _serve(self, lane: str | None) -> None:
        while waiting := self._lanes[lane]:
            request, self._lanes[lane] = waiting[0], waiting[1:]
            reply = await self._handle(request)
            self._reply(request.id, reply)
            if type(request) is Hello:
                self._end_greeting()
        del self._lanes[lane]

    def _end_greeting(self) -> None:
        early, self._early, self._greeting = self._early, None, False
        if early is not None and not self.closed:
            self.receive(*early)

    async def _handle(self, request: Request) -> Reply | Refusal:
        if self._dismissal is not None:
            return Refusal("unauthorized", self._dismissal[1])
        try:
            return await self.perform(request)
        except Refusal as refusal:
            return refusal
        except Exception:
            log.exception("a %s request failed", type(request).__name__)
            return unavailable("internal", "the server failed on this request")

    def _reply(self, request_id: int, reply: Reply | Refusal) -> None:
        self.pending -= 1
        if isinstance(reply, Refusal):
            self._refuse(request_id, reply)
        else:
            self.write_soon(self.frame({"type": "ok", "id": request_id, **reply}))
        if self._dismissal is None:
            self._connection.wake()
        elif not self.pending:
            self._connection.close(*self._dismissal)

    def _refuse(self, request_id: int | None, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        code, message = refusal.code, refusal.message
        self.send({"type": "error", "id": request_id, "code": code, "message": message})
