"""Serves tournaments over HTTP."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.clock import Clock
from wyrmhall.dates import Quarter
from wyrmhall.features.tournaments.pages import lists
from wyrmhall.features.tournaments.pages.cache import TournamentPages
from wyrmhall.features.tournaments.pages.lists import Cursor, Filter
from wyrmhall.features.tournaments.pages.season import season_of
from wyrmhall.features.tournaments.pages.summaries import summaries
from wyrmhall.gateway.http.responses import (
    Endpoint,
    bearer_token,
    game_filter,
    integer,
    json_response,
    page_size,
)
from wyrmhall.store.store import Store
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.messages import Route
from wyrmhall_protocol.topics import tournaments as topic


@dataclass(frozen=True, slots=True)
class TournamentRoutes:
    clock: Clock
    store: Store
    users: UserDirectory
    pages: TournamentPages
    authenticate: Callable[[str], Awaitable[User]]

    def endpoints(self) -> Mapping[Route, Endpoint]:
        return {
            topic.GET_TOURNAMENTS: self._list,
            topic.GET_TOURNAMENT: self._get,
            topic.GET_TROPHIES: self._trophies,
            topic.GET_SEASON: self._season,
        }

    async def _get(self, request: Request) -> Response:
        wanted = chosen_games(request)
        sheet = await self.pages.sheet(request.path_params["tournament"])
        return json_response(sheet.served(*wanted))

    async def _list(self, request: Request) -> Response:
        which, limit, after = chosen_filter(request), page_size(request), _cursor(request)
        status = request.query_params.get("status")

        def read(connection: Connection) -> Response:
            find = partial(lists.ended, cancelled=False) if status else lists.coming
            heads = find(connection, which, limit + 1, after)
            last = lists.cursor_of(heads[limit - 1]) if len(heads) > limit else None
            return _page("tournaments", summaries(connection, heads[:limit]), last)

        return await self.store.read(read)

    async def _trophies(self, request: Request) -> Response:
        limit, after, token = page_size(request), _cursor(request), bearer_token(request)
        user = (await self.users.find_person(request.path_params["user"])).user["id"]
        own = token is not None and (await self.authenticate(token))["id"] == user
        won = await self.store.read(
            lambda connection: lists.trophies(connection, user, limit + 1, after, private=own)
        )
        last = won[limit - 1]["tournament"] if len(won) > limit else None
        return _page("trophies", won[:limit], last and Cursor(last["ended_at"], last["id"]))

    async def _season(self, request: Request) -> Response:
        clan, now = request.path_params["clan"], self.clock.now()
        quarter = Quarter.named(request.query_params.get("season", "")) or Quarter.at(now)
        season = await self.store.read(partial(season_of, clan=clan, quarter=quarter, now=now))
        return json_response(season)


def chosen_filter(request: Request) -> Filter:
    return Filter(game_filter(request), request.query_params.get("clan"))


def chosen_games(request: Request) -> tuple[int | None, int | None]:
    asked = request.query_params.get
    return integer(asked("round"), "round", 1), integer(asked("entrant"), "entrant", 1)


def _cursor(request: Request) -> Cursor | None:
    if (after := request.query_params.get("after")) is None:
        return None
    time, _, tournament = after.partition(".")
    return Cursor(integer(time, "after") or 0, tournament)


def _page(name: str, rows: Sequence[Any], last: Cursor | None) -> Response:
    return json_response({name: rows} | ({"next": f"{last.time}.{last.id}"} if last else {}))
