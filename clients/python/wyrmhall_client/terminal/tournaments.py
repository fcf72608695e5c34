"""Enters the tournament that a command names and stays for all of it, or shows how it stands."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Annotated, Self

import typer
from rich.console import Console

from wyrmhall_client.address import Address, entry_code, tournament_id
from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.arguments import UsageError
from wyrmhall_client.terminal.casters import cast_terms, confirm
from wyrmhall_client.terminal.session import Keyboard
from wyrmhall_client.terminal.text import safe, series
from wyrmhall_protocol.topics.tournaments import Tournament

_PANEL = "Tournaments"
TournamentFlag = Annotated[
    str | None,
    typer.Option(metavar="ID_OR_LINK", help="Enter it, and play it all.", rich_help_panel=_PANEL),
]
CodeFlag = Annotated[str | None, typer.Option(help="Its entry code.", rich_help_panel=_PANEL)]
TeamFlag = Annotated[
    str | None, typer.Option(help="The team to found or join.", rich_help_panel=_PANEL)
]


@dataclass(frozen=True, slots=True)
class Enrolment:
    tournament: str
    code: str | None
    team: str | None

    @classmethod
    def asked_for(
        cls, server: Address, which: str | None, code: str | None, team: str | None, *others: object
    ) -> Self | None:
        """`others` are the arguments that find a game in some other way."""
        tournament = server.tournament if which is None else tournament_id(which)
        if tournament is None:
            if code or team:
                raise UsageError("--code and --team need --tournament")
            return None
        if server.table or any(others):
            raise UsageError(
                "a tournament already settles the games, their terms and the opponents"
            )
        return cls(tournament, code or (entry_code(which) if which else server.code), team)

    async def play(
        self,
        client: Client,
        console: Console,
        play_at: Callable[[Table], Awaitable[None]],
        keyboard: Keyboard | None = None,
    ) -> None:
        """It returns early if `play_at` leaves a game unfinished."""
        event = await client.api.tournament(self.tournament, round=1)
        if cast := cast_terms(event["terms"]):
            await confirm(f"This tournament is cast: {cast}.", "enter", console, keyboard)
        entrant = await client.tournaments.join(self.tournament, code=self.code, team=self.team)
        link = f"{client.address.http}/tournaments/{self.tournament}"
        console.print(safe(f"{client.user['name']} has entered {event['name']}: {link}"))
        async with aclosing(client.tournaments.play(self.tournament)) as tables:
            async for table in tables:
                await play_at(table)
                if not table.over:
                    return
                console.print("Waiting for the next game, or the end of the tournament.")
        event = await client.api.tournament(self.tournament, entrant=entrant)
        console.print(safe(_ending(event, entrant), "bold"))


def show_tournament(event: Tournament, client: Client, console: Console) -> None:
    """Its standings, and the links of the games that can be watched now."""
    console.print(safe(f"{event['name']}: {event['game']}, {event['status']}", "bold"))
    for line in event["standings"]:
        console.print(safe(f"{line['rank']:>4}  {line['points']:>5.4g}  {line['name']}"))
    for game in (game for each in event["rounds"] for game in each["games"]):
        if "table" in game and game["status"] != "finished":
            link = f"{client.address.http}/t/{game['table']}"
            console.print(safe(f"{link}  {series(game['names'])}"))


def _ending(event: Tournament, entrant: int) -> str:
    if event["status"] == "cancelled":
        return f"{event['name']} was called off."
    if event["status"] != "finished":
        return f"You are no longer in {event['name']}."
    lines = event["standings"]
    winners = series(line["name"] for line in lines if line["rank"] == 1)
    own = "".join(
        f" Your place is {line['rank']} of {len(lines)}, with a score of {line['points']:g}."
        for line in lines
        if line["entrant"] == entrant
    )
    return f"{event['name']} has finished, won by {winners}.{own}"
