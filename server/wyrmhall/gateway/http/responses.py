"""HTTP answers, and the reading of a request's parameters."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from wyrmhall import metrics
from wyrmhall.match.games import find_game
from wyrmhall_protocol.errors import ErrorCode, Refusal
from wyrmhall_protocol.limits import MAX_INTEGER

STATUS: dict[ErrorCode, int] = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "rate_limited": 429,
    "unavailable": 503,
}
PAGE_SIZE = 50
MAX_PAGE_SIZE = 100

T = TypeVar("T")

Endpoint = Callable[[Request], Awaitable[ASGIApp]]
"""Answers one route with a response or a stream, or raises a refusal."""


def json_response(body: Any, status: int = 200) -> Response:
    data = body if isinstance(body, bytes) else msgspec.json.encode(body)
    return Response(data, status, {"Cache-Control": "no-store"}, "application/json")


def page_response(name: str, rows: list[Any], cursor: int | None) -> Response:
    return json_response({name: rows} if cursor is None else {name: rows, "next": str(cursor)})


def problem(refusal: Refusal, status: int | None = None) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    body = {"code": refusal.code, "message": refusal.message}
    response = json_response(body, status or STATUS.get(refusal.code, 409))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def integer(text: str | None, name: str, least: int = 0, most: int = MAX_INTEGER) -> int | None:
    if text is None:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most):
        raise Refusal("bad_request", f"`{name}` must be a whole number from {least} to {most}")
    return int(text)


def page_size(request: Request) -> int:
    return integer(request.query_params.get("limit"), "limit", 1, MAX_PAGE_SIZE) or PAGE_SIZE


def paging(request: Request) -> tuple[int, int | None]:
    """The `limit` and `after` of a request for a page."""
    return page_size(request), integer(request.query_params.get("after"), "after")


def game_filter(request: Request) -> str | None:
    game = request.query_params.get("game")
    return None if game is None else find_game(game).id


def _number(text: str) -> int | float:
    """To JSON Schema `1.0` is an integer, and some languages write one so."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) <= MAX_INTEGER else value


_BODY = msgspec.json.Decoder(float_hook=_number)


async def read_body(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.convert(_BODY.decode(await request.body()), kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal("bad_request", str(error)) from None


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None
