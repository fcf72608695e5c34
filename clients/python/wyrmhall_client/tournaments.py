"""`Client.tournaments`: entering one, following it and playing it through."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import cast

from wyrmhall_client import errors
from wyrmhall_client.address import entry_code, tournament_id
from wyrmhall_client.feeds import Feed, Feeds
from wyrmhall_client.link import Link, Message
from wyrmhall_client.organising import Organising
from wyrmhall_client.table import Table
from wyrmhall_client.watchlist import Watchlist
from wyrmhall_protocol.topics import tournaments as rq
from wyrmhall_protocol.topics.tournaments import (
    EntriesChanged,
    OwnEntry,
    OwnPart,
    Tournament,
    TournamentSummary,
)

RECHECK = 30.0
"""After how many seconds without news `play` asks again, in case a push was lost between nodes."""
RATE_LIMIT_WAIT = 2.0

ENDED = ("finished", "cancelled")


class Tournaments(Organising):
    def __init__(self, link: Link, feeds: Feeds, watchlist: Watchlist) -> None:
        super().__init__(link)
        self._feeds = feeds
        self._watchlist = watchlist
        self._followers: Counter[str] = Counter()
        self._played: set[str] = set()
        self._waiting_tables: dict[str, str] = {}
        """The latest table of each tournament that no `play` looks after."""

    async def join(
        self, tournament: str, *, code: str | None = None, team: str | None = None
    ) -> int:
        """Enter, or come back. Returns your entrant's number. A link may hold the `code`."""
        code = code or entry_code(tournament)
        request = rq.TournamentJoin(0, tournament_id(tournament), code, team)
        return int((await self._link.request(request))["entrant"])

    async def withdraw(self, tournament: str) -> None:
        await self._link.request(rq.TournamentWithdraw(0, tournament_id(tournament)))

    async def check_in(self, tournament: str) -> None:
        """Say that you are here for a live game that has a window of days."""
        await self._link.request(rq.TournamentCheckIn(0, tournament_id(tournament)))

    async def suggest(self, tournament: str, at: int) -> None:
        """Suggest a time for such a game, or agree to one by naming it."""
        await self._link.request(rq.TournamentSuggest(0, tournament_id(tournament), at))

    async def clan_battles(self) -> list[TournamentSummary]:
        """Your clan's unfinished clan matches, and then its latest ones."""
        page = await self._link.request(rq.ClanBattles(0))
        return cast(list[TournamentSummary], page["tournaments"])

    async def mine(self) -> list[OwnEntry]:
        """The unfinished tournaments that you have entered, organise or cast."""
        return cast(list[OwnEntry], (await self._link.request(rq.MyTournaments(0)))["entries"])

    def changes(self) -> Feed[EntriesChanged]:
        """A push whenever `mine` would give something else."""
        return self._feeds.open(["tournaments_changed"])

    async def follow(self, tournament: str) -> AsyncGenerator[Tournament, None]:
        """The tournament now and at each change, up to and including its end."""
        wanted = tournament_id(tournament)
        async with self._following(wanted) as (_, pushes):
            async for push in pushes:
                if push["tournament"]["id"] == wanted:
                    yield push["tournament"]
                    if push["tournament"]["status"] in ENDED:
                        return

    async def own_part(self, tournament: str) -> OwnPart:
        """Whether you organise it, and what only organisers and a clan's officers are told."""
        async with self._following(tournament_id(tournament)) as (part, _):
            return part

    async def play(self, tournament: str) -> AsyncGenerator[Table, None]:
        """Each of your tables once its game has begun, until the tournament ends or you leave it.

        It checks in for games that have a window, and comes back after a no-show.
        """
        wanted = tournament_id(tournament)
        self._played.add(wanted)
        self._waiting_tables.pop(wanted, None)
        news = self._feeds.open(["tournaments_changed", "inbox_item", "link"])
        entry, given = await self._entry(wanted, news), None
        if entry is None and (await self._watchlist.api.tournament(wanted))["status"] not in ENDED:
            raise errors.Forbidden("forbidden", "you have not entered this tournament")
        while entry is not None:
            if "table" in entry and entry["table"] != given:
                table = await self._watchlist.watch(given := entry["table"])
                await table.until(lambda table: table.public["status"] != "waiting")
                if table.public["status"] != "aborted":
                    yield table
            elif entry["state"] in ("withdrawn", "removed"):
                return
            else:
                await self._stay_available(entry)
                await _wait_for(news)
            entry = await self._entry(wanted, news)

    def _seated(self, tournament: str, table: str) -> None:
        if tournament not in self._played:
            self._waiting_tables[tournament] = table

    def _take_table(self) -> Table | None:
        """An unfinished table for a program that knows only the queue."""
        while self._waiting_tables:
            table = self._watchlist.tables.get(self._waiting_tables.popitem()[1])
            if table is not None and not table.over:
                return table
        return None

    @asynccontextmanager
    async def _following(self, tournament: str) -> AsyncIterator[tuple[OwnPart, Feed[Message]]]:
        """The socket follows a tournament for as long as anything here wants it."""
        request, pushes = rq.TournamentFollow(0, tournament), self._feeds.open(["tournament"])
        self._followers[tournament] += 1
        try:
            part = await self._link.request(request)
            self._feeds.repeat_on_resume(request, "tournament", tournament)
            yield part, pushes
        finally:
            self._followers -= Counter([tournament])
            if tournament not in self._followers:
                self._feeds.repeat_on_resume(None, "tournament", tournament)
                self._link.tell(rq.TournamentFollow(0, tournament, follow=False))

    async def _entry(self, tournament: str, news: Feed[Message]) -> OwnEntry | None:
        while True:
            # The answer covers all the news so far.
            while len(news):
                await anext(news)
            try:
                entered = (each for each in await self.mine() if "state" in each)
                return next((e for e in entered if e["tournament"]["id"] == tournament), None)
            except errors.RateLimited:
                await asyncio.sleep(RATE_LIMIT_WAIT)

    async def _stay_available(self, entry: OwnEntry) -> None:
        summary = entry["tournament"]
        may_have_windows = summary["format"] in ("league", "clan_match")
        # Whether there is anything to come back to, or to check in for, is the server's to say.
        with suppress(errors.Refused):
            if entry["state"] == "no_show":
                await self.join(summary["id"])
            elif may_have_windows and summary["status"] == "running":
                await self.check_in(summary["id"])


async def _wait_for(news: Feed[Message]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(RECHECK):
            if await anext(news, None) is None:
                raise errors.Closed("the client is closed")
