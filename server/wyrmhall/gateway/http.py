"""The HTTP application: its routes, and what is checked and added on every request."""

import re

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wyrmhall.gateway import admin, routes, web_app
from wyrmhall.gateway.node import Node
from wyrmhall.gateway.responses import problem
from wyrmhall_protocol.errors import Refusal

_PROBES = ("/healthz", "/readyz")
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, node: Node) -> None:
        self._app = app
        self._node = node

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, door = Headers(scope=scope), self._node.door
        peer = scope["client"][0] if scope["client"] else ""
        address = door.client_address(peer, headers.getlist("X-Forwarded-For"))
        scope["state"] = {"node": self._node, "address": address}

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = list(message["headers"])
                _secure(MutableHeaders(scope=message), headers.get("Host", ""))
            await send(message)

        answer = self._app
        try:
            # An operator who bans their own network can still lift the ban.
            if scope["path"] not in _PROBES and not scope["path"].startswith("/api/admin/"):
                door.check_request(address)
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise Refusal("bad_request", "the address holds a NUL character")
        except Refusal as refusal:
            answer = problem(refusal)
        limit = self._node.settings.max_body_bytes
        if "Transfer-Encoding" in headers or int(headers.get("Content-Length", 0)) > limit:
            too_big = f"a body needs a Content-Length of at most {limit} bytes"
            answer = problem(Refusal("bad_request", too_big), 413)
        await answer(scope, receive, send_with_policy)


def _secure(headers: MutableHeaders, host: str) -> None:
    # Some browsers do not count a page's own websocket as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) and "[" not in host else ""
    headers["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "no-referrer"


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(Refusal("bad_request", error.detail), error.status_code)
    assert isinstance(error, Refusal)
    return problem(error)


def make_app(node: Node) -> ASGIApp:
    cors = Middleware(
        CORSMiddleware,
        allow_origins=node.door.origins,
        allow_headers=["Authorization", "Last-Event-ID"],
    )
    app = Starlette(
        routes=[*routes.ROUTES, *admin.ROUTES, *web_app.ROUTES],
        middleware=[cors],
        exception_handlers={Refusal: _refused, HTTPException: _refused},
    )
    app.state.admin_token = admin.admin_token(node.settings, node.store.database.path)
    return Guard(app, node)
