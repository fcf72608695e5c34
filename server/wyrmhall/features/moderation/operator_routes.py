"""The operator's routes, which `wyrmhall admin` calls."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from wyrmhall.features.moderation.address_bans import AddressBans
from wyrmhall.features.moderation.authority import OPERATOR
from wyrmhall.features.moderation.desk import Desk
from wyrmhall.features.moderation.durations import parse_duration
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.order import Order, clean_reason
from wyrmhall.features.moderation.roles import Roles
from wyrmhall.gateway.http.admin import AdminRoute, read_action
from wyrmhall.gateway.http.responses import Endpoint, json_response, paging
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import Notice, ReportStatus

RESET_PASSWORD = AdminRoute("POST", "reset-password")
DELETE_USER = AdminRoute("POST", "delete-user")
BACKUP = AdminRoute("GET", "backup")

Action = Callable[[Order], Awaitable[Mapping[str, Any]]]


@dataclass(frozen=True, slots=True)
class OperatorRoutes:
    users: UserDirectory
    online: OnlineUsers
    log: ModerationLog
    desk: Desk
    roles: Roles
    address_bans: AddressBans

    def endpoints(self) -> dict[AdminRoute, Endpoint]:
        act, roles, addresses = self.desk.act, self.roles, self.address_bans
        gets: dict[str, Endpoint] = {
            "reports": self._reports,
            "report": self._report,
            "search": self._search,
            "user": self._user,
            "tables": self._tables,
            "log": self._log,
            "moderators": self._moderators,
        }
        posts = {
            "warn": _posted(act, "warn"),
            "mute-user": _posted(act, "mute", lifted="unmute"),
            "ban-user": _posted(act, "ban", lifted="unban"),
            "rename": _posted(act, "rename"),
            "void-results": _posted(act, "void_results"),
            "end": _posted(act, "end_table"),
            "void-match": _posted(act, "void_match"),
            "rename-clan": _posted(act, "rename_clan"),
            "clear-clan": _posted(act, "clear_clan"),
            "close-clan": _posted(act, "close_clan"),
            "delete-clan-line": _posted(act, "delete_clan_line"),
            "resolve": _posted(act, "resolve"),
            "dismiss": _posted(act, "dismiss"),
            "add-moderator": _posted(roles.add, "add_moderator"),
            "remove-moderator": _posted(roles.remove, "remove_moderator"),
            "ban-address": _posted(addresses.change, "ban_address", lifted="unban_address"),
            "announce": _posted(self._announce, "announce"),
        }
        return {
            **{AdminRoute("GET", name): endpoint for name, endpoint in gets.items()},
            **{AdminRoute("POST", name): endpoint for name, endpoint in posts.items()},
        }

    def logged(self, route: AdminRoute, endpoint: Endpoint) -> Endpoint:
        """Another feature's route, which is logged if it changes an account or makes a backup."""

        async def on_user(request: Request) -> ASGIApp:
            order = await _read_order(request, route.name.replace("-", "_"))
            user = (await order.find_user(self.users))["id"]
            async with self.log.ahead(order, user):
                return await endpoint(request)

        async def backup(request: Request) -> ASGIApp:
            reason = clean_reason(request.query_params.get("reason"))
            async with self.log.ahead(Order(OPERATOR, "backup", "", reason)):
                return await endpoint(request)

        if route in (RESET_PASSWORD, DELETE_USER):
            return on_user
        return backup if route == BACKUP else endpoint

    async def _announce(self, order: Order) -> Mapping[str, Any]:
        async with self.log.ahead(order, detail=order.target):
            self.online.push(None, Notice(type="notice", text=order.target))
        return {}

    async def _reports(self, request: Request) -> Response:
        status = request.query_params.get("status", "open")
        if status not in (known := get_args(ReportStatus)):
            raise Refusal("bad_request", f"`status` must be one of {', '.join(known)}")
        return json_response(await self.desk.reports(OPERATOR, status, paging(request)[1]))

    async def _report(self, request: Request) -> Response:
        return json_response(await self.desk.evidence(OPERATOR, _target(request)))

    async def _search(self, request: Request) -> Response:
        return json_response(await self.desk.search(_target(request)))

    async def _user(self, request: Request) -> Response:
        return json_response(await self.desk.record(OPERATOR, _target(request)))

    async def _tables(self, request: Request) -> Response:
        limit, after = paging(request)
        return json_response(await self.desk.tables(after, limit))

    async def _log(self, request: Request) -> Response:
        user = request.query_params.get("target")
        return json_response(await self.desk.log(OPERATOR, user, paging(request)[1]))

    async def _moderators(self, request: Request) -> Response:
        return json_response({"moderators": await self.roles.everyone()})


def _posted(carry_out: Action, action: str, lifted: str | None = None) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return json_response(await carry_out(await _read_order(request, action, lifted)))

    return endpoint


async def _read_order(request: Request, action: str, lifted: str | None = None) -> Order:
    body = await read_action(request)
    duration_ms = None if body.duration is None else parse_duration(body.duration)
    action = lifted if body.lift and lifted else action
    return Order(OPERATOR, action, body.target, clean_reason(body.reason), duration_ms, body.name)


def _target(request: Request) -> str:
    if not (target := request.query_params.get("target")):
        raise Refusal("bad_request", "`target` is missing")
    return target
