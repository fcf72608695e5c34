"""The HTTP application: its routes, and what is checked and added on every request."""

import re
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wyrmhall.gateway.admission import Admission
from wyrmhall.gateway.http.admin import ADMIN_PREFIX
from wyrmhall.gateway.http.declared import wrong_method_routes
from wyrmhall.gateway.http.responses import problem
from wyrmhall.gateway.http.web_app import web_app_route
from wyrmhall.settings import Settings
from wyrmhall_protocol.errors import Refusal

PROBES = ("/healthz", "/readyz")
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors {ancestors}"
)


class RequestGuard:
    def __init__(self, app: ASGIApp, settings: Settings, admission: Admission) -> None:
        self._app = app
        self._settings = settings
        self._admission = admission

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        peer = scope["client"][0] if scope["client"] else ""
        address = self._admission.client_address(peer, headers.getlist("X-Forwarded-For"))
        scope["state"] = {"address": address}

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = list(message["headers"])
                # Only the app's embedded page names any.
                ancestors = scope["state"].get("frame_ancestors", "'none'")
                _secure(MutableHeaders(scope=message), headers.get("Host", ""), ancestors)
            await send(message)

        answer = self._app
        try:
            # An operator who bans their own network can still lift the ban.
            if scope["path"] not in PROBES and not scope["path"].startswith(ADMIN_PREFIX):
                app_file = not scope["path"].startswith(("/api/", "/metrics"))
                self._admission.check_request(address, app_file=app_file)
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise Refusal("bad_request", "the address holds a NUL character")
        except Refusal as refusal:
            answer = problem(refusal)
        limit = self._settings.max_body_bytes
        if "Transfer-Encoding" in headers or int(headers.get("Content-Length", 0)) > limit:
            too_big = f"a body needs a Content-Length of at most {limit} bytes"
            answer = problem(Refusal("bad_request", too_big), 413)
        await answer(scope, receive, send_with_policy)


def _secure(headers: MutableHeaders, host: str, ancestors: str) -> None:
    # Some browsers do not count a page's own websocket as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) and "[" not in host else ""
    policy = _POLICY.format(sockets=sockets, ancestors=ancestors)
    headers.setdefault("Content-Security-Policy", policy)
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "no-referrer"
    # An answer may be for one user only, so no proxy may keep it unless it says otherwise.
    headers.setdefault("Cache-Control", "no-store")


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = problem(Refusal("bad_request", error.detail), error.status_code)
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, Refusal)
    return problem(error)


def make_http_app(settings: Settings, admission: Admission, routes: Sequence[Route]) -> ASGIApp:
    cors = Middleware(
        CORSMiddleware,
        allow_origins=admission.origins,
        allow_headers=["Authorization", "Last-Event-ID"],
        expose_headers=["Link"],
    )
    pages = web_app_route(settings)
    app = Starlette(
        routes=[*routes, *wrong_method_routes(routes, pages), pages],
        middleware=[cors],
        exception_handlers={Refusal: _refused, HTTPException: _refused},
    )
    return RequestGuard(app, settings, admission)
