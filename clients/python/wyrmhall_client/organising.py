"""The part of `Client.tournaments` that is for organisers."""

import secrets
from collections.abc import Iterable
from typing import Any

from wyrmhall_client.address import tournament_id
from wyrmhall_client.link import Link
from wyrmhall_protocol.documents import SeatClock
from wyrmhall_protocol.fields import Clock
from wyrmhall_protocol.topics import organising as rq
from wyrmhall_protocol.topics.tournaments import Format


class Organising:
    """A `tournament` is an id or a link, and a `user` is an id or a registered name."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def create(
        self,
        name: str,
        game: str,
        seats: int = 2,
        format: Format = "swiss",
        *,
        clock: SeatClock | None = None,
        **terms: Any,
    ) -> str:
        """Make a tournament and return its id. `terms` are the fields of `tournament_create`."""
        terms = {"key": secrets.token_hex(16), "clock": Clock(**clock) if clock else None, **terms}
        reply = await self._link.request(rq.TournamentCreate(0, name, game, seats, format, **terms))
        return str(reply["tournament"])

    async def edit(
        self,
        tournament: str,
        *,
        name: str | None = None,
        description: str | None = None,
        starts_at: int | None = None,
        weekly: bool | None = None,
    ) -> None:
        await self._link.request(
            rq.TournamentEdit(0, tournament_id(tournament), name, description, starts_at, weekly)
        )

    async def start(self, tournament: str) -> None:
        await self._link.request(rq.TournamentStart(0, tournament_id(tournament)))

    async def pause(self, tournament: str) -> None:
        """Pair nobody until `resume`. Games that have begun go on."""
        await self._link.request(rq.TournamentPause(0, tournament_id(tournament), paused=True))

    async def resume(self, tournament: str) -> None:
        await self._link.request(rq.TournamentPause(0, tournament_id(tournament), paused=False))

    async def cancel(self, tournament: str, text: str | None = None) -> None:
        await self._link.request(rq.TournamentCancel(0, tournament_id(tournament), text))

    async def announce(self, tournament: str, text: str) -> None:
        key = secrets.token_hex(16)
        await self._link.request(rq.TournamentAnnounce(0, tournament_id(tournament), text, key))

    async def remove(self, tournament: str, user: str) -> None:
        await self._link.request(rq.TournamentRemove(0, tournament_id(tournament), user))

    async def remove_from_team(self, tournament: str, user: str) -> None:
        """As a captain, before the start, take a player out of your team. They stay entered."""
        request = rq.TournamentRemove(0, tournament_id(tournament), user, from_team=True)
        await self._link.request(request)

    async def replace(self, tournament: str, user: str, substitute: str) -> None:
        request = rq.TournamentReplace(0, tournament_id(tournament), user, substitute)
        await self._link.request(request)

    async def correct(
        self,
        tournament: str,
        round: int,
        board: int,
        places: Iterable[int],
        *,
        number: int = 1,
        text: str | None = None,
    ) -> None:
        """`places` follow the game's entrants, with 0 for a loss by absence."""
        await self._link.request(
            rq.TournamentCorrect(
                0, tournament_id(tournament), round, board, [*places], number, text
            )
        )

    async def line_up(self, tournament: str, entrants: Iterable[int]) -> None:
        """As a clan's officer, name its entrants for a clan match, first board first."""
        await self._link.request(rq.TournamentLineup(0, tournament_id(tournament), [*entrants]))

    async def answer(self, tournament: str, *, accept: bool) -> None:
        """As a clan's officer, accept a challenge, or call it off before its start."""
        await self._link.request(rq.TournamentAnswer(0, tournament_id(tournament), accept))
