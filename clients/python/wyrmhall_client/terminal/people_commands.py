"""`wyrmhall inbox` and `wyrmhall challenge`."""

from typing import Annotated

import typer

from wyrmhall_client.address import Address
from wyrmhall_client.client import Client
from wyrmhall_client.terminal.arguments import (
    GameOptions,
    Name,
    PassCode,
    UsageError,
    Where,
    find_game,
    one_line_errors,
    run,
    split_options,
)
from wyrmhall_client.terminal.inbox import InboxView
from wyrmhall_client.terminal.options import read_options
from wyrmhall_client.terminal.person import Login, log_in, person
from wyrmhall_client.terminal.playing import play_at
from wyrmhall_client.terminal.session import Keyboard
from wyrmhall_client.terminal.text import new_console
from wyrmhall_protocol.documents import SeatClock
from wyrmhall_protocol.fields import DAY_MS


def inbox(
    address: Where, name: Name = None, user: Login = None, pass_code: PassCode = None
) -> None:
    """See what awaits you, and answer challenges, rematches and other invitations."""
    with one_line_errors():
        server = Address.parse(address)
    token = log_in(server, user)

    async def main() -> None:
        console, keyboard = new_console(), Keyboard()
        async with person(server, console, name, False, pass_code, token) as client:
            _require(client, "inbox")
            if table := await InboxView(client, console).run(keyboard):
                await play_at(client, table, console, keyboard)

    run(main())


def challenge(
    address: Where,
    opponent: Annotated[str, typer.Argument(help="A registered name, or a user's id.")],
    game: Annotated[str, typer.Argument(help="The game to play.")],
    also: Annotated[
        list[str] | None, typer.Option(metavar="USER", help="Challenge this user too.")
    ] = None,
    partner: Annotated[
        list[str] | None, typer.Option(metavar="USER", help="Ask this user onto your team.")
    ] = None,
    seats: Annotated[
        int | None, typer.Option(help="How many seats. Default: the fewest for all of you.")
    ] = None,
    option: GameOptions = None,
    clock: Annotated[bool, typer.Option("--clock", help="Use the game's usual clock.")] = False,
    days: Annotated[int | None, typer.Option(min=1, max=7, help="Days a turn.")] = None,
    rated: Annotated[bool, typer.Option("--rated", help="Play for ratings.")] = False,
    private: Annotated[bool, typer.Option("--private", help="Leave the table unlisted.")] = False,
    name: Name = None,
    user: Login = None,
    pass_code: PassCode = None,
) -> None:
    """Challenge someone to a game, and wait for them at its table."""
    with one_line_errors():
        server, options = Address.parse(address), split_options(option)
        if clock and days:
            raise UsageError("give --clock or --days, not both")
    token = log_in(server, user)
    others, partners = also or [], partner or []

    async def main() -> None:
        console = new_console()
        async with person(server, console, name, False, pass_code, token) as client:
            _require(client, "challenge")
            found = await find_game(client.api, game)
            people = 1 + len({opponent, *others, *partners})
            fewest = min((each for each in found["seats"] if each >= people), default=people)
            timing = SeatClock(turn_ms=days * DAY_MS, bank_ms=0) if days else None
            table = await client.challenges.send(
                opponent,
                found["id"],
                fewest if seats is None else seats,
                others=others,
                partners=partners,
                clock=found["clock"] if clock else timing,
                options=read_options(options, found["options"]),
                rated=rated,
                private=private,
            )
            await play_at(client, table, console, Keyboard())

    run(main())


def _require(client: Client, feature: str) -> None:
    if feature not in client.server["features"]:
        raise UsageError(f"this server's release has no `{feature}`")
