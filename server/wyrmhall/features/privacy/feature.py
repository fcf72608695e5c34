"""Declares privacy, serves the download, and says which routes need a token."""

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.privacy.bearers import Bearers
from wyrmhall.features.privacy.download import DataFile
from wyrmhall.features.privacy.erasure import Erasure, JournalRewritten
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.admin import AdminRoute, read_action
from wyrmhall.gateway.http.responses import Endpoint
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.store import Store
from wyrmhall.users.directory import Account, UserDirectory
from wyrmhall.users.events import UserRenamed
from wyrmhall_protocol.messages import Route
from wyrmhall_protocol.topics.privacy import GET_OWN_DATA

DOWNLOADS_PER_HOUR = 6


class PrivacyFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        bearers: Bearers,
        erasure: Erasure,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._bearers = bearers
        self._erasure = erasure
        self._users = UserDirectory(store)
        self._file = DataFile(store)
        unit = "downloads of your data an hour"
        self._downloads = RateLimit(
            cluster, settings, "downloads", DOWNLOADS_PER_HOUR, HOUR_MS, unit
        )

    def declare(self) -> Feature:
        bearers, erasure = self._bearers, self._erasure
        closed = self._settings.closed_api
        name_removed = EventHandler(
            "privacy.erase_name", UserRenamed, erasure.begin_for_renamed, lambda it: it.forced
        )
        return Feature(
            routes={GET_OWN_DATA: self._get_own_data},
            admin_routes={AdminRoute("POST", "export-user"): self._export_user},
            route_guards=[self._close] if closed else [],
            messages={JournalRewritten: erasure.drop_from_memory},
            events=[name_removed],
            timers=[erasure.next_step, erasure.second_look],
            loops=[(self._settings.tick_ms, bearers.recheck_changed)] if closed else [],
            repairs=[bearers.recheck_all] if closed else [],
            capabilities=["data_download"],
        )

    def _close(self, route: Route, endpoint: Endpoint) -> Endpoint:
        """A route that always needs a token checks it itself, by its own rule."""
        return self._bearers.for_members(endpoint) if route.access == "hall" else endpoint

    async def _get_own_data(self, request: Request) -> Response:
        """A ban ends a user's play, and not their right to their data."""
        user = (await self._bearers.identify(request)).user["id"]
        await self._downloads.spend(user)
        return await self._download(await self._users.find(user))

    async def _export_user(self, request: Request) -> Response:
        """For a user who has no token and cannot get one, as after a ban."""
        target = (await read_action(request)).target
        return await self._download(await self._users.find_beyond_doubt(target))

    async def _download(self, account: Account) -> Response:
        bots = await self._users.bots_of(account.user["id"])
        return StreamingResponse(
            self._file.chunks(account, bots, self._clock.now()),
            headers={"Content-Disposition": 'attachment; filename="wyrmhall-data.json"'},
            media_type="application/json",
        )
