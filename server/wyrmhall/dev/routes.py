"""The workbench over HTTP. It shows every secret, so it answers only its own page on loopback."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose, WebSocketDisconnect

from wyrmhall.dev.messages import Command
from wyrmhall.dev.workbench import Refused, Workbench
from wyrmhall.engine.web_files import media_type
from wyrmhall.match.catalogue import WEB_FILES_PATH

MOST_COMMAND_BYTES = 64 * 1024
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1)(:\d+)?")
# A node's policy, so that a table which works here works there, but the page may frame itself.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{host}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


class OwnPageOnly:
    """Refuses other sites' requests, and names that are made to resolve to loopback."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("Host", "")
        own = f"http://{host}"
        if not _LOOPBACK.fullmatch(host) or headers.get("Origin", own) != own:
            refusal = PlainTextResponse("wyrmhall dev answers only its own page, on localhost", 403)
            answer = WebSocketClose() if scope["type"] == "websocket" else refusal
            await answer(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added["Content-Security-Policy"] = _POLICY.format(host=host)
                added["Cross-Origin-Resource-Policy"] = "same-origin"
                added["X-Content-Type-Options"] = "nosniff"
                added["Cache-Control"] = "no-cache"
            await send(message)

        await self._app(scope, receive, send_with_policy)


def make_app(bench: Workbench, page: Path) -> ASGIApp:
    def answer(code: int = 200, **fields: str) -> Response:
        return JSONResponse({"revision": bench.status.revision, **fields}, code)

    async def obey(request: Request) -> Response:
        if int(request.headers.get("Content-Length", MOST_COMMAND_BYTES + 1)) > MOST_COMMAND_BYTES:
            return answer(413, refused=f"A command has at most {MOST_COMMAND_BYTES:,} bytes.")
        try:
            await bench.obey(msgspec.json.decode(await request.body(), type=Command))
        except msgspec.DecodeError as error:
            return answer(400, refused=str(error))
        except Refused as refusal:
            return answer(refused=str(refusal))
        return answer()

    async def follow(socket: WebSocket) -> None:
        async def push() -> None:
            with suppress(WebSocketDisconnect):
                async for status in bench.statuses():
                    await socket.send_text(msgspec.json.encode(status).decode())

        await socket.accept()
        pushing = asyncio.create_task(push())
        try:
            await socket.receive()
        finally:
            pushing.cancel()

    async def web_file(request: Request) -> Response:
        name = request.path_params["name"]
        if bench.loaded is None or name not in bench.loaded.web_files:
            return PlainTextResponse("The game has no such file", 404)
        return Response(bench.loaded.web_files[name], media_type=media_type(name))

    routes = [
        Route("/dev/commands", obey, methods=["POST"]),
        WebSocketRoute("/dev/status", follow),
        Route(WEB_FILES_PATH + "{name:path}", web_file),
        # Where a table's link to the full rules leads.
        Route("/games/{game}", RedirectResponse("/?rules")),
        Mount("/", StaticFiles(directory=page, html=True)),
    ]
    return OwnPageOnly(Starlette(routes=routes))
