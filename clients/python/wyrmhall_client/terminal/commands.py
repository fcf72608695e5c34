"""`wyrmhall play`, `wyrmhall watch` and `wyrmhall bot`."""

from functools import partial
from typing import Annotated

import typer
from rich.console import Console

from wyrmhall_client.address import Address
from wyrmhall_client.client import Client
from wyrmhall_client.terminal.arguments import (
    Against,
    GameOptions,
    Name,
    PassCode,
    Seats,
    UsageError,
    Where,
    find_game,
    one_line_errors,
    run,
    split_options,
)
from wyrmhall_client.terminal.bot_command import bot as bot
from wyrmhall_client.terminal.casters import cast_terms
from wyrmhall_client.terminal.inbox import mention_unread
from wyrmhall_client.terminal.person import Guest, Login, log_in, person
from wyrmhall_client.terminal.playing import play_at
from wyrmhall_client.terminal.session import Keyboard, spectate
from wyrmhall_client.terminal.text import new_console, safe, series
from wyrmhall_client.terminal.tournaments import (
    CodeFlag,
    Enrolment,
    TeamFlag,
    TournamentFlag,
    show_tournament,
)
from wyrmhall_client.terminal.tv import Television, watch_as_spectator
from wyrmhall_client.terminal.wishes import Wish, find_table


def play(
    address: Where,
    game: Annotated[str | None, typer.Argument(help="The game for a new table.")] = None,
    against: Against = None,
    queue: Annotated[bool, typer.Option("--queue", help="Find opponents in the queue.")] = False,
    seats: Seats = None,
    option: GameOptions = None,
    private: Annotated[bool, typer.Option("--private", help="Leave the table unlisted.")] = False,
    clock: Annotated[bool, typer.Option("--clock", help="Use the game's usual clock.")] = False,
    name: Name = None,
    user: Login = None,
    guest: Guest = False,
    pass_code: PassCode = None,
    rematch: Annotated[
        bool, typer.Option("--rematch", help="Offer or accept a rematch of the link's match.")
    ] = False,
    tournament: TournamentFlag = None,
    code: CodeFlag = None,
    team: TeamFlag = None,
) -> None:
    """Play in this terminal: join a link, start a game, or go back to an unfinished one."""
    with one_line_errors():
        server = Address.parse(address)
        options = split_options(option)
        wish = Wish(game, seats, options, against, queue, private=private, clock=clock)
        wish.check(server)
        others = game, seats, options, against, queue, private, clock, rematch
        entry = Enrolment.asked_for(server, tournament, code, team, *others)
        if rematch and not server.table:
            raise UsageError("--rematch needs the link of a finished match")
    token = log_in(server, user)

    async def main() -> None:
        console, keyboard = new_console(), Keyboard()
        async with person(server, console, name, guest, pass_code, token) as client:
            # A script may read the table's link from the first line.
            if keyboard.interactive:
                await mention_unread(client, console)
            if entry:
                at_table = partial(play_at, client, console=console, keyboard=keyboard, guest=guest)
                await entry.play(client, console, at_table, keyboard)
                return
            if rematch:
                table = await client.rematch(await client.watch())
            elif not game and not server.table and client.unfinished:
                table = await client.watch(client.unfinished[0])
            else:
                table = await find_table(client, wish, console, keyboard)
            await play_at(client, table, console, keyboard, guest=guest)

    run(main())


def watch(
    address: Where,
    game: Annotated[str | None, typer.Argument(help="Follow this game's TV channel.")] = None,
    name: Name = None,
    guest: Guest = False,
    pass_code: PassCode = None,
    user: Login = None,
    open_hands: Annotated[
        bool, typer.Option("--open", help="As one of the table's casters, see every hand.")
    ] = False,
) -> None:
    """Watch a table's link or a game's TV channel; with neither, list the live tables."""
    with one_line_errors():
        server = Address.parse(address)
        if server.table and game:
            raise UsageError("give a table's link or a game, not both")
        if server.tournament and game:
            raise UsageError("give a tournament's link or a game, not both")
        if open_hands and not server.table:
            raise UsageError("--open needs the link of a table that names you as a caster")
    token = log_in(server, user)

    async def main() -> None:
        console = new_console()
        async with person(server, console, name, guest, pass_code, token) as client:
            if open_hands:
                await spectate(client, await client.watch(view="open"), console, Keyboard())
            elif server.table:
                await spectate(client, await watch_as_spectator(client), console, Keyboard())
            elif server.tournament:
                show_tournament(await client.api.tournament(server.tournament), client, console)
            elif game:
                channel = await client.tv((await find_game(client.api, game))["id"])
                await Television(client, channel, console).run()
            else:
                await _list_tables(client, console)

    run(main())


async def _list_tables(client: Client, console: Console) -> None:
    tables = (await client.api.tables())["tables"]
    for table in tables:
        players = series((seat["name"] for seat in table["seats"].values()), "nobody")
        link = f"{client.address.http}/t/{table['id']}"
        cast = f" ({terms})" if (terms := cast_terms(table)) else ""
        console.print(safe(f"{link}  {table['game']}, {table['status']}: {players}{cast}"))
    if not tables:
        console.print("No public table is open or running.")
