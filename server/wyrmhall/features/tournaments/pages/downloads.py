"""Serves tournaments as files: calendars, spreadsheets and archives of replays."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from wyrmhall.clock import Clock
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.pages import lists
from wyrmhall.features.tournaments.pages.archive import ReplayOf, archive_of
from wyrmhall.features.tournaments.pages.cache import TournamentPages
from wyrmhall.features.tournaments.pages.calendars import calendar_of
from wyrmhall.features.tournaments.pages.routes import chosen_filter, chosen_games
from wyrmhall.features.tournaments.pages.sheet import Sheet
from wyrmhall.features.tournaments.pages.spreadsheets import games_csv, standings_csv
from wyrmhall.features.tournaments.records import Head
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.http.responses import Endpoint
from wyrmhall.store.store import Store
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.messages import Route
from wyrmhall_protocol.topics import tournaments as topic

DOWNLOADS_PER_MINUTE = 30
COMING_IN_CALENDAR, ENDED_IN_CALENDAR = 200, 50


@dataclass(frozen=True, slots=True)
class Downloads:
    clock: Clock
    store: Store
    pages: TournamentPages
    rate: RateLimit
    replay_of: ReplayOf
    public_url: str | None

    def endpoints(self) -> Mapping[Route, Endpoint]:
        return {
            topic.GET_CALENDAR: self._calendar,
            topic.GET_TOURNAMENT_DATE: self._date,
            topic.GET_STANDINGS_CSV: partial(self._spreadsheet, "standings", standings_csv),
            topic.GET_GAMES_CSV: partial(self._spreadsheet, "games", games_csv),
            topic.GET_TOURNAMENT_REPLAYS: self._replays,
        }

    async def _calendar(self, request: Request) -> Response:
        which = chosen_filter(request)
        await self._count(request)

        def read(connection: Connection) -> list[Head]:
            # A subscriber's calendar learns of a cancellation only if the event stays in it.
            ended = lists.ended(connection, which, ENDED_IN_CALENDAR, None, cancelled=True)
            return [*ended, *lists.coming(connection, which, COMING_IN_CALENDAR, None)]

        return await self._as_calendar(request, await self.store.read(read), "Tournaments")

    async def _date(self, request: Request) -> Response:
        await self._count(request)
        head = await self.store.read(partial(head_of, tournament=request.path_params["tournament"]))
        if head.starts_at is None:
            raise Refusal("not_found", "this tournament has no set time")
        response = await self._as_calendar(request, [head], head.name)
        response.headers.update(_attachment(f"tournament-{head.id}.ics"))
        return response

    async def _as_calendar(self, request: Request, heads: list[Head], title: str) -> Response:
        url = (self.public_url or str(request.base_url)).rstrip("/")
        file = await asyncio.to_thread(calendar_of, heads, title, url, self.clock.now())
        return Response(file, media_type="text/calendar")

    async def _spreadsheet(
        self, name: str, write: Callable[[Sheet], bytes], request: Request
    ) -> Response:
        sheet = await self._sheet(request)
        headers = _attachment(f"{name}-{sheet.whole['id']}.csv")
        return Response(await asyncio.to_thread(write, sheet), 200, headers, "text/csv")

    async def _replays(self, request: Request) -> Response:
        wanted, sheet = chosen_games(request), await self._sheet(request)
        archive = archive_of(sheet.select(*wanted), self.replay_of)
        headers = _attachment(f"replays-{sheet.whole['id']}.zip")
        return StreamingResponse(archive, 200, headers, "application/zip")

    async def _sheet(self, request: Request) -> Sheet:
        await self._count(request)
        return await self.pages.sheet(request.path_params["tournament"])

    async def _count(self, request: Request) -> None:
        await self.rate.spend(limit_key(request.state.address))


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
