"""The operator's routes, behind the admin token. Every use is logged."""

import hmac
import ipaddress
import logging
import os
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

import msgspec
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from wyrmhall.cluster.messages import BansChanged, End, HallPush
from wyrmhall.gateway.door import household, parse_address
from wyrmhall.gateway.responses import bearer_token, json_response, paging
from wyrmhall.gateway.routes import node_of, page
from wyrmhall.lobby.ids import new_token
from wyrmhall.lobby.text import clean_line
from wyrmhall.settings import Settings, StartError
from wyrmhall.store.database import Sqlite
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.pushes import Notice

TOKEN_FILE = "admin.token"

log = logging.getLogger(__name__)


class Body(msgspec.Struct, forbid_unknown_fields=True):
    target: str
    """The table, user, address or text that the action is about."""
    lift: bool = False


def admin_token(settings: Settings, store_file: Path | None) -> str | None:
    """The configured token, or else one kept beside a SQLite store for its owner to read."""
    if settings.admin_token or store_file is None:
        return settings.admin_token or None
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


def _route(path: str, method: str, action: Callable[[Request], Awaitable[Response]]) -> Route:
    async def guarded(request: Request) -> Response:
        expected, address = request.app.state.admin_token, request.state.address
        if expected is None:
            raise Refusal("forbidden", "this node has no --admin-token")
        if not hmac.compare_digest((bearer_token(request) or "").encode(), expected.encode()):
            # Counted first, so that a stranger cannot fill the log.
            await node_of(request).quotas.guess(household(address))
            log.warning("admin: refused %s from %s", path, address)
            raise Refusal("unauthorized", "the admin token is wrong")
        body = await request.body()
        log.info("admin: %s %s from %s", path, body.decode(errors="replace"), address)
        return await action(request)

    return Route(f"/api/admin/{path}", guarded, methods=[method])


async def _body(request: Request) -> Body:
    try:
        body = msgspec.json.decode(await request.body(), type=Body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal("bad_request", str(error)) from None
    body.target = clean_line(body.target, "target")
    return body


async def tables(request: Request) -> Response:
    (limit, after), listings = paging(request), node_of(request).store.listings
    return page(
        "tables", *await listings.page(["waiting", "playing"], limit, after=after, private=True)
    )


async def end(request: Request) -> Response:
    await node_of(request).router.ask(None, End((await _body(request)).target))
    return json_response({})


async def ban_user(request: Request) -> Response:
    accounts, body = node_of(request).accounts, await _body(request)
    account = await accounts.find(body.target)
    await accounts.ban(account, not body.lift)
    return json_response({"user": account.user})


async def ban_address(request: Request) -> Response:
    node, body = node_of(request), await _body(request)
    try:
        # A dual-stack proxy logs an IPv4 client as ::ffff:a.b.c.d.
        network = str(ipaddress.ip_network(parse_address(body.target) or body.target, strict=False))
    except ValueError:
        raise Refusal("bad_request", f"{body.target!r} is not an address or network") from None
    if body.lift and network not in (banned := await node.store.access.banned_networks()):
        listed = ", ".join(sorted(banned)) or "none"
        raise Refusal("not_found", f"there is no ban on {network}; the bans are: {listed}")
    await node.store.access.ban_network(network, not body.lift)
    node.cluster.broadcast(BansChanged())
    await node.people.load_bans()
    return json_response({"network": network})


async def announce(request: Request) -> Response:
    notice = Notice(type="notice", text=(await _body(request)).target)
    node_of(request).cluster.broadcast(HallPush(None, dict(notice)))
    return json_response({})


async def reset_password(request: Request) -> Response:
    accounts = node_of(request).accounts
    account = await accounts.find((await _body(request)).target)
    return json_response({"user": account.user, "password": await accounts.reset_password(account)})


async def backup(request: Request) -> Response:
    database = node_of(request).store.database
    if not isinstance(database, Sqlite) or database.path is None:
        raise Refusal("forbidden", "the store is PostgreSQL; back it up with pg_dump")
    try:
        folder = tempfile.TemporaryDirectory(prefix="backup-", dir=database.path.parent)
    except OSError as error:
        raise Refusal("unavailable", f"the copy failed: {error.strerror}") from None
    copy = Path(folder.name) / "wyrmhall.sqlite"
    try:
        await database.backup(copy)
    except BaseException:
        folder.cleanup()
        raise
    return FileResponse(copy, background=BackgroundTask(folder.cleanup))


ROUTES = [
    _route("tables", "GET", tables),
    _route("end", "POST", end),
    _route("ban-user", "POST", ban_user),
    _route("ban-address", "POST", ban_address),
    _route("announce", "POST", announce),
    _route("reset-password", "POST", reset_password),
    _route("backup", "GET", backup),
]
