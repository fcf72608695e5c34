"""Keeps the sheets of the tournaments that were asked for last."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from weakref import WeakValueDictionary

from sqlalchemy import select

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments.pages.sheet import Sheet, read_sheet
from wyrmhall.features.tournaments.schema import tournaments
from wyrmhall.store.store import Store, chunks
from wyrmhall_protocol.topics.tournaments import Tournament

KEPT = 32
STALE_MS = 15_000
"""Names change, and late entry closes, without a new version."""
LARGE_ROWS = 1000
"""A sheet with more lines and games than this is kept for half a millisecond per row, up to
`STALE_MS`, even if it is outdated. So a large event's readers cannot keep a node busy."""


class TournamentPages:
    def __init__(self, clock: Clock, store: Store) -> None:
        self._clock = clock
        self._store = store
        self._sheets: OrderedDict[str, Sheet] = OrderedDict()
        self._reading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def pushed(self, tournament: str) -> Tournament:
        return (await self.sheet(tournament)).pushed

    async def sheet(self, tournament: str) -> Sheet:
        version = (await self.versions([tournament])).get(tournament)
        async with self._reading.setdefault(tournament, asyncio.Lock()):
            sheet = self._sheets.pop(tournament, None)
            if sheet is None or not self.is_current(sheet, version):
                now = self._clock.now()
                sheet = await self._store.read(lambda each: read_sheet(each, tournament, now))
            self._sheets[tournament] = sheet
        if len(self._sheets) > KEPT:
            self._sheets.popitem(last=False)
        return sheet

    def is_current(self, sheet: Sheet, version: int | None) -> bool:
        age, rows = self._clock.now() - sheet.read_at, len(sheet.games) + sheet.whole["players"]
        if version is None or not 0 <= age < STALE_MS:
            return False
        return sheet.version >= version or (rows > LARGE_ROWS and age < rows // 2)

    async def versions(self, ids: Sequence[str]) -> dict[str, int]:
        query, found = select(*tournaments.c["id", "version"]), {}
        for some in chunks(ids):
            rows = await self._store.fetch_rows(query.where(tournaments.c.id.in_(some)))
            found.update({row.id: row.version for row in rows})
        return found
