"""Declares replays, and serves them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import bearer_token, integer, json_response
from wyrmhall.gateway.viewers.casts import Casts
from wyrmhall.match.viewpoint import Viewpoint, grant
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.frames import TableFrames
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.loading import read_table
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.replay_files import read_replay
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import Listing, User
from wyrmhall_protocol.topics.replays import GET_FRAMES, GET_REPLAY


@dataclass(frozen=True, slots=True)
class ReplaysFeature:
    listings: Listings
    tables: TableContext
    router: Router
    casts: Casts
    bearer_of: Callable[[Request], Awaitable[User]]

    def declare(self) -> Feature:
        return Feature(
            routes={GET_REPLAY: self._get_replay, GET_FRAMES: self._get_frames},
            capabilities=["replays"],
        )

    async def _get_replay(self, request: Request) -> Response:
        listing = await self._listing(request.path_params["table"])
        _grant(listing, "open")
        response = json_response(await read_replay(self.listings, self.tables, listing))
        response.headers["Content-Disposition"] = f'attachment; filename="{listing["id"]}.json"'
        return response

    async def _get_frames(self, request: Request) -> Response:
        wanted = request.query_params.get("view", "spectator")
        since = integer(request.query_params.get("since"), "since") or 1
        listing = await self._listing(request.path_params["table"])
        frames = TableFrames(self.tables)
        if wanted == "open" and "result" not in listing and bearer_token(request):
            caster = (await self.bearer_of(request))["id"]
            released = await self.casts.released(listing["id"], caster)
            return json_response(await frames.for_caster(listing["id"], caster, released, since))
        viewpoint = _grant(listing, wanted)
        table = await read_table(self.tables, listing["id"])
        if table.checksum is not None:
            # Loading the table shows whether a plug-in still plays it as it was played.
            await self.router.ask(None, GetSnapshot(table.id))
        return json_response(await frames.of(table, viewpoint, since))

    async def _listing(self, table: str) -> Listing:
        listing = await self.listings.find(table)
        if "result" in listing:
            return listing
        # After a crash the index may be behind the journal, and waking the table repairs it.
        await self.router.ask(None, GetSnapshot(table))
        return await self.listings.find(table)


def _grant(listing: Listing, wanted: str) -> Viewpoint:
    """A listing shows what spectators have seen, so a delay holds the replay back too."""
    return grant(listing["size"], wanted=wanted, revealed="result" in listing)
