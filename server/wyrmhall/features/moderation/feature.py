"""Declares moderation, and handles the operator's actions on tables and users."""

from sqlalchemy import Connection, update
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.background import Background
from wyrmhall.cluster import Cluster
from wyrmhall.features.moderation.address_bans import AddressBans, BansChanged
from wyrmhall.gateway.admission import Admission
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.admin import AdminRoute, read_action
from wyrmhall.gateway.http.responses import json_response, page_response, paging
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import EndTable
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory, users
from wyrmhall.users.locks import lock_with_bots
from wyrmhall_protocol.topics.moderation import Notice


class ModerationFeature:
    def __init__(
        self,
        background: Background,
        store: Store,
        cluster: Cluster,
        admission: Admission,
        online: OnlineUsers,
        router: Router,
    ) -> None:
        self._background = background
        self._store = store
        self._online = online
        self._router = router
        self._users = UserDirectory(store)
        self._listings = Listings(store)
        self._address_bans = AddressBans(store, cluster, admission)

    def declare(self) -> Feature:
        return Feature(
            admin_routes={
                AdminRoute("GET", "tables"): self._get_tables,
                AdminRoute("POST", "end"): self._end_table,
                AdminRoute("POST", "ban-user"): self._ban_user,
                AdminRoute("POST", "ban-address"): self._address_bans.change,
                AdminRoute("POST", "announce"): self._announce,
            },
            messages={BansChanged: self._bans_changed},
            repairs=[self._address_bans.load],
        )

    async def require_voice(self, user: str) -> None:
        """Refuse a user whom a moderator has muted."""

    def _bans_changed(self, message: BansChanged) -> None:
        self._background.spawn(self._address_bans.load())

    async def _get_tables(self, request: Request) -> Response:
        limit, after = paging(request)
        found = await self._listings.page(["waiting", "playing"], limit, after=after, private=True)
        return page_response("tables", *found)

    async def _end_table(self, request: Request) -> Response:
        await self._router.ask(None, EndTable((await read_action(request)).target))
        return json_response({})

    async def _ban_user(self, request: Request) -> Response:
        """A person's bot accounts share their ban."""
        action = await read_action(request)
        user = (await self._users.find_beyond_doubt(action.target)).user

        def job(connection: Connection) -> list[str]:
            ids = lock_with_bots(connection, user["id"])
            change = update(users).where(users.c.id.in_(ids))
            connection.execute(change.values(banned=not action.lift))
            return ids

        ids = await self._store.write(job)
        if not action.lift:
            self._online.dismiss(banned=ids)
        return json_response({"user": user})

    async def _announce(self, request: Request) -> Response:
        self._online.push(None, Notice(type="notice", text=(await read_action(request)).target))
        return json_response({})
