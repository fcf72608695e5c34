"""Declares the export, and serves it at a pace that leaves the node to its players."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import Row
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.exports.lines import WithoutErasedNames, read_line
from wyrmhall.features.exports.order import ExportOrder, Wanted
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import game_filter, integer
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.topics.exports import GET_MATCHES, JSON_LINES, MATCHES_PER_PAGE

PAGES_PER_MINUTE = 30
STEPS_PER_PAGE = 100
"""Each searches or places one batch. A page that they do not fill is sent short, or empty."""
_REST = 3
"""After each step, all of this node's exports rest for this many times as long as it took."""
_LONGEST_REST_MS = 200


class ExportsFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        erase: WithoutErasedNames,
    ) -> None:
        self._clock = clock
        self._store = store
        self._erase = erase
        self._order = ExportOrder(store)
        self._turn = asyncio.Lock()
        unit = "pages of matches a minute"
        self._pages = RateLimit(cluster, settings, "exports", PAGES_PER_MINUTE, MINUTE_MS, unit)

    def declare(self) -> Feature:
        return Feature(routes={GET_MATCHES: self._get_matches}, capabilities=["match_export"])

    async def _get_matches(self, request: Request) -> Response:
        wanted, query = await self._wanted(request), request.query_params
        after = integer(query.get("after"), "after") or 0
        await self._pages.spend(limit_key(request.state.address))
        page, next_after = await self._find_page(wanted, after)
        response = StreamingResponse(self._lines(page), media_type=JSON_LINES)
        if next_after is not None:
            kept = {name: query[name] for name in GET_MATCHES.query if name in query}
            response.headers["Link"] = f'<?{urlencode(kept | {"after": next_after})}>; rel="next"'
        return response

    async def _wanted(self, request: Request) -> Wanted:
        query = request.query_params
        user, rated = query.get("user"), query.get("rated")
        account = None if user is None else await UserDirectory(self._store).find_person(user)
        return Wanted(
            game=game_filter(request),
            user=account.user["id"] if account else None,
            rated=None if rated is None else rated == "true",
            since=integer(query.get("since"), "since"),
            until=integer(query.get("until"), "until"),
        )

    async def _find_page(self, wanted: Wanted, after: int) -> tuple[list[Row[Any]], int | None]:
        """Its matches, and the `after` of the next page if there may be one."""
        page: list[Row[Any]] = []
        last = await self._order.last_place()
        for _ in range(STEPS_PER_PAGE):
            async with self._step():
                if after < last:
                    found, after = await self._order.search(wanted, after, last)
                    page += found
                elif await self._order.place_more():
                    last = await self._order.last_place()
                # Another export may have placed the rest meanwhile.
                elif after >= (last := await self._order.last_place()):
                    return page, None
            if len(page) > MATCHES_PER_PAGE:
                return page[:MATCHES_PER_PAGE], page[MATCHES_PER_PAGE - 1].place
        return page, after

    async def _lines(self, page: Sequence[Row[Any]]) -> AsyncIterator[bytes]:
        for placed in page:
            async with self._step():
                line = await self._store.read(partial(read_line, placed=placed, erase=self._erase))
            yield line

    @contextlib.asynccontextmanager
    async def _step(self) -> AsyncIterator[None]:
        """However many export at once, they share a quarter of this node's time."""
        async with self._turn:
            began = self._clock.monotonic()
            yield
            taken_ms = 1000 * (self._clock.monotonic() - began)
            await self._clock.sleep(min(_REST * taken_ms, _LONGEST_REST_MS))
