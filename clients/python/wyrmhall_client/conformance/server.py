"""The scripted server: it answers requests as a real one would, and lets a case steer the game."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from wyrmhall_client.conformance.cases import Arrival, Script, Wait
from wyrmhall_client.conformance.table import TABLE, USER, Json, Peer, ScriptedTable
from wyrmhall_protocol import VERSION, requests
from wyrmhall_protocol.codecs import CODECS, JSON, MSGPACK, Codec, read_request
from wyrmhall_protocol.errors import Close, Refusal
from wyrmhall_protocol.limits import FrameLimits

LIMITS = FrameLimits()
TRACE_LENGTH = 200


class ScriptedServer:
    """One run of one case. `fault` is set when the client breaks the protocol."""

    def __init__(self, case: Callable[[ScriptedTable], Script]) -> None:
        self.table = ScriptedTable()
        self.fault: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self.trace: deque[str] = deque(maxlen=TRACE_LENGTH)
        self._script = case(self.table)
        self.waiting: Wait | None = next(self._script)
        self._token = secrets.token_urlsafe()

    def listen(self) -> Server:
        return serve(
            self._serve,
            "127.0.0.1",
            0,
            process_request=self._http,
            select_subprotocol=lambda _, offered: next(
                (Subprotocol(name) for name in offered if name in CODECS), None
            ),
            max_size=LIMITS.frame_bytes,
            compression=None,
            close_timeout=1,
        )

    def _http(self, connection: ServerConnection, request: Request) -> Response | None:
        """Serve the replay too, for clients that check the deal."""
        if request.path == "/ws":
            return None
        if request.path == f"/api/tables/{TABLE}/replay" and self.table.result:
            status = HTTPStatus.OK
            body: Json = {"format": "wyrmhall-replay", "version": 1}
            body |= {"entries": self.table.entries, "result": self.table.result}
        else:
            status = HTTPStatus.NOT_FOUND
            body = {"code": "not_found", "message": "the scripted server's socket is at /ws"}
        self.trace.append(f"client: GET {request.path} ({status.value})")
        response = connection.respond(status, JSON.encode(body).decode())
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response

    async def _serve(self, connection: ServerConnection) -> None:
        codec = CODECS.get(connection.subprotocol or "", MSGPACK)
        peer = Peer()
        self.table.peers.append(peer)
        self.trace.append(f"client: connects, in {codec.name}")
        writer = asyncio.create_task(self._write(connection, peer, codec))
        try:
            with suppress(ConnectionClosed):
                async for frame in connection:
                    if peer.open:
                        self._read(peer, frame, codec)
        finally:
            self.table.peers.remove(peer)
            writer.cancel()

    async def _write(self, connection: ServerConnection, peer: Peer, codec: Codec) -> None:
        with suppress(ConnectionClosed):
            while isinstance(item := await peer.outbox.get(), dict):
                self.trace.append(f"server: {JSON.encode(item).decode()}")
                await connection.send(codec.encode(item), text=not codec.binary)
            if isinstance(item, Close):
                self.trace.append(f"server: closes with {item.value}")
                await connection.close(item)
            else:
                self.trace.append("server: drops the link")
                connection.transport.abort()

    def _read(self, peer: Peer, frame: str | bytes, codec: Codec) -> None:
        try:
            if isinstance(frame, bytes) != codec.binary:
                kind = "binary" if codec.binary else "text"
                raise Refusal("bad_request", f"{codec.subprotocol} travels in {kind} frames")
            request = read_request(
                frame.encode() if isinstance(frame, str) else frame, codec, LIMITS
            )
            self.trace.append(f"client: {JSON.encode(request).decode()}")
            self._handle(peer, request)
        except Refusal as refusal:
            if not self.fault.done():
                self.fault.set_result(f"a request had to be refused with {refusal}")

    def _handle(self, peer: Peer, request: requests.Request) -> None:
        """Answer a request, or raise the refusal that a correct client would never get."""
        if isinstance(request, requests.Hello):
            return self._ok(peer, request, **self._hello(peer, request))
        if not peer.greeted:
            raise Refusal("unauthorized", "`hello` comes first on every socket")
        if isinstance(request, requests.AtTable) and request.table != TABLE:
            raise Refusal("not_found", f"the only table is {TABLE!r}")
        match request:
            case requests.Ping():
                seqs = {"seqs": {TABLE: self.table.seq}} if peer.watching else {}
                self._ok(peer, request, time=int(time.time() * 1000), **seqs)
            case requests.Join():
                if not self.table.seated:
                    self.table.client_joins(request.entropy or "")
                self._watch(peer, request, None, table=TABLE)
            case requests.Watch():
                self._watch(peer, request, request.since)
            case requests.Move():
                self._move(peer, request)
            case requests.Unwatch():
                peer.watching = False
                self._ok(peer, request)
            case requests.Ready():
                self._ok(peer, request)
            case _:
                name = request.__struct_config__.tag
                raise Refusal("forbidden", f"no case has a use for `{name}`")
        return None

    def _hello(self, peer: Peer, request: requests.Hello) -> Json:
        if request.token != self._token and (self.table.seated or request.token):
            raise Refusal("unauthorized", "a later `hello` must carry the token from the first")
        peer.greeted = True
        server = {"version": "scripted", "protocol": VERSION, "features": []}
        return {
            "user": USER,
            "token": self._token,
            "tables": [TABLE] if self.table.seated and not self.table.result else [],
            "muted": [],
            "server": server | {"limits": {f"max_{name}": n for name, n in asdict(LIMITS).items()}},
        }

    def _watch(self, peer: Peer, request: requests.Request, since: int | None, **more: str) -> None:
        peer.watching = True
        peer.send(self.table.snapshot(since))
        self._ok(peer, request, seat=self.table.seat, **more)
        if self.table.seated and self.waiting and self.waiting.request == "watch":
            self._advance(Arrival(peer, request.id, {}))

    def _move(self, peer: Peer, request: requests.Move) -> None:
        move, seq = self.table.accepted.get(request.n, (None, 0))
        prompt = self.table.prompt
        if move == request.move:
            self._ok(peer, request, seq=seq)
        elif prompt and request.n == prompt["n"]:
            if request.move not in prompt["moves"]:
                raise Refusal("illegal_move", "send one of the prompt's moves, unchanged")
            self._advance(Arrival(peer, request.id, request.move))
        elif 1 <= request.n <= self.table.last_n:
            refusal = {"code": "stale_prompt", "message": f"prompt {request.n} is closed"}
            peer.send({"type": "error", "id": request.id, **refusal})
        else:
            raise Refusal("stale_prompt", f"there has been no prompt {request.n}")

    def _ok(self, peer: Peer, request: requests.Request, **fields: object) -> None:
        peer.send({"type": "ok", "id": request.id, **fields, **self.table.extra})

    def _advance(self, arrival: Arrival) -> None:
        try:
            self.waiting = self._script.send(arrival)
        except StopIteration:
            self.waiting = None
            self.table.finish()
