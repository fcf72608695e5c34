"""The part of `Api` that reads tournaments. Each is given by its id or its link."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from typing import Any, BinaryIO, Literal, cast

from wyrmhall_client.address import clan_id, tournament_id
from wyrmhall_client.paths import api_path, undotted
from wyrmhall_protocol.topics.tournaments import Season, Tournament, TournamentPage, Trophies


class TournamentRoutes(ABC):
    @abstractmethod
    async def _json(self, path: str) -> dict[str, Any]: ...

    @abstractmethod
    async def _read(self, path: str) -> bytes: ...

    @abstractmethod
    def _get(
        self, path: str, headers: dict[str, str]
    ) -> AbstractAsyncContextManager[AsyncIterator[bytes]]: ...

    async def tournaments(
        self,
        *,
        game: str | None = None,
        clan: str | None = None,
        status: Literal["finished"] | None = None,
        limit: int | None = None,
        after: str | None = None,
    ) -> TournamentPage:
        """Public tournaments that have not ended, soonest first, or past ones, latest first."""
        clan = clan and clan_id(clan)
        path = api_path(
            "tournaments", game=game, clan=clan, status=status, limit=limit, after=after
        )
        return cast(TournamentPage, await self._json(path))

    async def tournament(
        self, tournament: str, *, round: int | None = None, entrant: int | None = None
    ) -> Tournament:
        """`round` and `entrant` narrow its games."""
        return cast(Tournament, await self._json(_of(tournament, round=round, entrant=entrant)))

    async def calendar(self, *, game: str | None = None, clan: str | None = None) -> str:
        """Public tournaments as an iCalendar."""
        return await self._text(api_path("tournaments.ics", game=game, clan=clan and clan_id(clan)))

    async def tournament_date(self, tournament: str) -> str:
        """One tournament as an iCalendar."""
        return await self._text(_of(tournament, "event.ics"))

    async def standings_csv(self, tournament: str) -> str:
        return await self._text(_of(tournament, "standings.csv"))

    async def games_csv(self, tournament: str) -> str:
        return await self._text(_of(tournament, "games.csv"))

    async def download_replays(
        self,
        tournament: str,
        file: BinaryIO,
        *,
        round: int | None = None,
        entrant: int | None = None,
    ) -> None:
        """Write the replay files of its finished games to a file, as a ZIP archive."""
        path = _of(tournament, "replays.zip", round=round, entrant=entrant)
        async with self._get(path, {}) as chunks:
            async for chunk in chunks:
                file.write(chunk)

    async def trophies(
        self, user: str, *, limit: int | None = None, after: str | None = None
    ) -> Trophies:
        path = api_path("users", undotted(user), "trophies", limit=limit, after=after)
        return cast(Trophies, await self._json(path))

    async def season(self, clan: str, season: str | None = None) -> Season:
        """A clan's table for a quarter such as `2027-1`, by default the current one."""
        return cast(
            Season, await self._json(api_path("clans", clan_id(clan), "season", season=season))
        )

    async def _text(self, path: str) -> str:
        # A CSV file begins with a byte order mark, which would become part of the first heading.
        return (await self._read(path)).decode("utf-8-sig")


def _of(tournament: str, *parts: str, **query: object) -> str:
    return api_path("tournaments", tournament_id(tournament), *parts, **query)
