"""One socket's requests: each is answered once, and those for one table in the order sent."""

import logging
from collections import deque
from functools import partial
from typing import TYPE_CHECKING, Any

from wyrmhall import metrics
from wyrmhall.background import now_ms
from wyrmhall.gateway import framing
from wyrmhall.gateway.door import Address
from wyrmhall.gateway.handlers import HANDLERS, OPEN_TO_STRANGERS
from wyrmhall.gateway.throttle import Throttle
from wyrmhall.gateway.viewer import Viewer
from wyrmhall.tables.services import Answer
from wyrmhall_protocol import requests
from wyrmhall_protocol.codecs import BadFrame, Codec
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Close, Refusal

if TYPE_CHECKING:
    from wyrmhall.gateway.node import Node
    from wyrmhall.gateway.socket import Socket

MAX_PENDING = 256
"""Unanswered requests past which the socket is not read."""
MAX_REFUSED = 1000
"""Frames over the rate limit, net of those within it, that close the socket."""

log = logging.getLogger(__name__)


class Session(Viewer):
    __slots__ = (
        "_codec",
        "_dismissal",
        "_greeting",
        "_lanes",
        "_reader",
        "_refused",
        "_socket",
        "_throttle",
        "address",
        "node",
        "pending",
        "token_hash",
    )

    def __init__(self, node: "Node", socket: "Socket", codec: Codec, address: Address) -> None:
        super().__init__(framing.WEBSOCKET[codec], socket.write)
        self.write_soon = socket.write_soon
        self.node = node
        self.address = address
        self.token_hash = ""
        self.pending = 0
        self._socket = socket
        self._codec = codec
        self._reader = node.readers[codec]
        self._lanes: dict[str | None, deque[requests.Request]] = {}
        self._greeting = False
        self._dismissal: tuple[Close, str] | None = None
        limited = not node.settings.no_rate_limits
        self._throttle = Throttle(node.settings.requests_per_second) if limited else None
        self._refused = 0

    @property
    def me(self) -> User:
        if self.user is None:
            raise Refusal("unauthorized", "say hello first")
        return self.user

    @property
    def wants_more(self) -> bool:
        return not (self.behind or self._greeting or self.closed) and self.pending < MAX_PENDING

    def receive(self, payload: bytes, binary: bool) -> None:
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
            rate = self.node.settings.requests_per_second
            self._refuse(
                request.id, Refusal("rate_limited", f"the limit is {rate} requests a second")
            )
        elif self.user is None and not isinstance(request, OPEN_TO_STRANGERS):
            self._refuse(request.id, Refusal("unauthorized", "say hello first"))
        elif type(request) is requests.Move and request.table not in self._lanes:
            self.pending += 1
            self.node.router.call(self.user, request, partial(self._moved, request))
        elif type(request) is requests.Ping:
            self.send({"type": "ok", "id": request.id, "time": now_ms()})
        else:
            self.pending += 1
            self._enqueue(request)

    def within_rate(self) -> bool:
        if self._throttle is None or self._throttle.allows():
            self._refused = max(0, self._refused - 1)
            return True
        self._refused += 1
        if self._refused > MAX_REFUSED:
            self._socket.close(Close.POLICY, "far too many requests")
        return False

    def _moved(self, request: requests.Move, answer: Answer) -> None:
        if isinstance(answer, Refusal):
            self._answer(request.id, answer)
            return
        watcher = self.watching.get(request.table)
        if watcher is None or watcher.seq >= answer["seq"]:
            self._answer(request.id, answer)
        else:
            then = lambda refusal: self._answer(request.id, refusal or answer)  # noqa: E731
            self.node.audiences.reach(self, request.table, answer["seq"], then)

    def _enqueue(self, request: requests.Request) -> None:
        """A slow request holds up only those for the same table, or for no table."""
        lane = request.table if isinstance(request, requests.AtTable) else None
        self._greeting = type(request) is requests.Hello
        if lane in self._lanes:
            self._lanes[lane].append(request)
        else:
            self._lanes[lane] = deque([request])
            self.node.background.spawn(self._serve(lane))

    async def _serve(self, lane: str | None) -> None:
        waiting = self._lanes[lane]
        while waiting:
            request = waiting.popleft()
            answer: Answer
            try:
                if self._dismissal is not None:
                    raise Refusal("unauthorized", self._dismissal[1])
                answer = dict(await HANDLERS[type(request)](self, request) or {})
            except Refusal as refusal:
                answer = refusal
            except Exception:
                log.exception("a %s request failed", type(request).__name__)
                answer = Refusal("unavailable", "the server failed on this request")
            if type(request) is requests.Hello:
                self._greeting = False
            self._answer(request.id, answer)
        del self._lanes[lane]

    def _answer(self, request_id: int, answer: Answer) -> None:
        self.pending -= 1
        if isinstance(answer, Refusal):
            self._refuse(request_id, answer)
        else:
            self.write_soon(self.frame({"type": "ok", "id": request_id, **answer}))
        if self._dismissal is None:
            self._socket.wake()
        elif not self.pending:
            self._socket.close(*self._dismissal)

    def _refuse(self, request_id: int | None, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        error: dict[str, Any] = {"type": "error", "id": request_id, "code": refusal.code}
        self.send(error | {"message": refusal.message})

    def table_ended(self, table: str) -> None:
        return

    def dismiss(self, code: Close, reason: str) -> None:
        """Show and take nothing more, and close once what is under way has been answered."""
        self._dismissal = (code, reason)
        self.node.audiences.leave(self)
        if not self.pending:
            self._socket.close(code, reason)

    def end(self) -> None:
        self.node.audiences.leave(self)
        self.node.people.leave(self)
        self.node.feeds.leave(self)
        self.node.door.leave(self.address)
