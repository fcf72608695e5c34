"""Declares replays, and serves them."""

from dataclasses import dataclass

from msgspec import Raw
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.bots.process import JobFailed
from wyrmhall.bots.workers import Workers, refusal_for
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import json_response
from wyrmhall.match.games import require_rules
from wyrmhall.match.replays import frames_body, replay_file
from wyrmhall.match.viewpoint import Viewpoint, grant
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import GetSnapshot, no_such_table
from wyrmhall.tables.router import Router
from wyrmhall.tables.rows import StoredTable, TableRows
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.entries import digest
from wyrmhall_protocol.topics.replays import GET_FRAMES, GET_REPLAY


@dataclass(frozen=True, slots=True)
class ReplaysFeature:
    listings: Listings
    rows: TableRows
    router: Router
    workers: Workers

    def declare(self) -> Feature:
        return Feature(
            routes={GET_REPLAY: self._get_replay, GET_FRAMES: self._get_frames},
            capabilities=["replays"],
        )

    async def _get_replay(self, request: Request) -> Response:
        table, listing, _ = await self._open(request.path_params["table"], "open")
        # Read again, since a name may have been erased between the listing and the entries.
        if listing["result"]["digest"] != digest(map(Raw, table.entries)):
            table, listing, _ = await self._open(table.id, "open")
        file = replay_file(table.entries, listing["result"], "name_erased" in listing)
        response = json_response(file)
        response.headers["Content-Disposition"] = f'attachment; filename="{table.id}.json"'
        return response

    async def _get_frames(self, request: Request) -> Response:
        wanted = request.query_params.get("view", "spectator")
        table, _, viewpoint = await self._open(request.path_params["table"], wanted)
        if table.checksum is not None:
            # Loading the table shows whether a plug-in still plays it as it was played.
            await self.router.ask(None, GetSnapshot(table.id))
        game = require_rules(table.game, table.rules)
        arguments = game, table.secret, table.entries, viewpoint
        try:
            body = await self.workers.run("replay", table.game, table.id, frames_body, *arguments)
        except JobFailed as failure:
            raise refusal_for(failure, "the match could not be replayed") from None
        return json_response(body)

    async def _open(self, table: str, wanted: str) -> tuple[StoredTable, Listing, Viewpoint]:
        """A listing shows what spectators have seen, so a delay holds the replay back too."""
        listing = await self.listings.find(table)
        if "result" not in listing:
            # After a crash the index may be behind the journal, and waking the table repairs it.
            await self.router.ask(None, GetSnapshot(table))
            listing = await self.listings.find(table)
        viewpoint = grant(listing["size"], wanted=wanted, revealed="result" in listing)
        stored = await self.rows.load(table)
        if stored is None:
            raise no_such_table(table)
        return stored, listing, viewpoint
