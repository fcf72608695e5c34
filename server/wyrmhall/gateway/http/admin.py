"""Guards the operator's routes with the admin token, and logs every use."""

import hmac
import logging
import os
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp

from wyrmhall.cluster.guesses import Guesses
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.http.responses import Endpoint, bearer_token, read_body
from wyrmhall.ids import new_token
from wyrmhall.settings import Settings, StartError
from wyrmhall.store.sqlite_files import TOKEN_FILE
from wyrmhall.text import clean_line
from wyrmhall_protocol.errors import Refusal

ADMIN_PREFIX = "/api/admin/"

# Operators filter their audit trail by this name, so it does not follow the module's.
log = logging.getLogger("wyrmhall.gateway.admin")


class AdminRoute(NamedTuple):
    method: Literal["GET", "POST"]
    name: str
    """The path, after `ADMIN_PREFIX`."""


class AdminAction(msgspec.Struct, forbid_unknown_fields=True):
    """The body of an operator's POST."""

    target: str
    """The table, user, report, address or text that the action is about."""
    lift: bool = False
    reason: str | None = None
    duration: str | None = None
    """Of a mute or a ban, as people type it: "30m" or "2 days"."""
    name: str | None = None


async def read_action(request: Request) -> AdminAction:
    action = await read_body(request, AdminAction)
    action.target = clean_line(action.target, "target")
    return action


def admin_token(settings: Settings, store_file: Path | None) -> str | None:
    """The configured token, or else one kept beside a SQLite store for its owner to read."""
    if settings.admin_token:
        return settings.admin_token
    if store_file is None:
        return _token_left_in(settings.data / TOKEN_FILE)
    path = store_file.with_name(TOKEN_FILE)
    try:
        if path.exists() and (token := path.read_text().strip()):
            return token
        token = new_token()
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(token + "\n")
    except OSError as error:
        raise StartError(f"cannot use {path}: {error.strerror}") from None
    return token


def _token_left_in(path: Path) -> str | None:
    """A hall that has moved to PostgreSQL keeps its token. It needs no file, so none stops it."""
    try:
        token = path.read_text().strip()
    except FileNotFoundError:
        return None
    except (OSError, UnicodeError):
        token = ""
    if not token:
        log.warning("%s holds no usable token, so this node takes no admin commands", path)
        return None
    log.info("the admin token is the one in %s", path)
    return token


class AdminGuard:
    def __init__(self, token: str | None, guesses: Guesses) -> None:
        self._token = token
        self._guesses = guesses

    def protect(self, route: AdminRoute, endpoint: Endpoint) -> Route:
        async def guarded(request: Request) -> ASGIApp:
            await self._check(request, route.name)
            return await endpoint(request)

        return Route(ADMIN_PREFIX + route.name, guarded, methods=[route.method])

    async def _check(self, request: Request, name: str) -> None:
        address = request.state.address
        if self._token is None:
            raise Refusal("forbidden", "this node has no --admin-token")
        if not hmac.compare_digest((bearer_token(request) or "").encode(), self._token.encode()):
            # Counted first, so that a stranger cannot fill the log.
            await self._guesses.spend(limit_key(address))
            log.warning("admin: refused %s from %s", name, address)
            raise Refusal("unauthorized", "the admin token is wrong")
        body = await request.body()
        log.info("admin: %s %s from %s", name, body.decode(errors="replace"), address)
