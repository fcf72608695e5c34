"""The routes that an API key opens."""

from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.features.sites.api_keys import ApiKeys
from wyrmhall.features.sites.documents import site_table
from wyrmhall.features.sites.opening import Opening
from wyrmhall.gateway.http.responses import json_response, problem, read_body
from wyrmhall.store.store import Store
from wyrmhall.tables.orders import CallOff, EndTable
from wyrmhall.tables.router import Router
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.sites import NewSiteTable, Scope, SiteTable


@dataclass(frozen=True, slots=True)
class SiteRoutes:
    store: Store
    router: Router
    keys: ApiKeys
    opening: Opening

    async def open(self, request: Request) -> Response:
        key = await self.keys.check(request, "open")
        new = await read_body(request, NewSiteTable)
        key.require_game(new.game)
        try:
            table = await self.opening.open(new)
        except Refusal as refusal:
            # 400 is kept for what the schema forbids. It cannot know a game's seats and options.
            return problem(refusal, 409 if refusal.code == "bad_request" else None)
        return json_response(await self._find(table))

    async def read(self, request: Request) -> Response:
        return json_response(await self._allowed_table(request, "read"))

    async def cancel(self, request: Request) -> Response:
        """A table that has ended is left as it is."""
        table = await self._allowed_table(request, "cancel")
        if "result" not in table:
            # The first ends only a table that has not started, and gives its players the reason.
            await self.router.ask(None, CallOff(table["id"], "cancelled"))
            await self.router.ask(None, EndTable(table["id"]))
        return json_response(await self._find(table["id"]))

    async def _allowed_table(self, request: Request, scope: Scope) -> SiteTable:
        key = await self.keys.check(request, scope)
        table = await self._find(request.path_params["table"])
        key.require_game(table["game"])
        return table

    async def _find(self, table: str) -> SiteTable:
        if found := await self.store.read(lambda connection: site_table(connection, table)):
            return found
        raise Refusal("not_found", f"the site has opened no table {table!r}")
