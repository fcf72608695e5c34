"""`wyrmhall play`, `wyrmhall watch` and `wyrmhall bot`."""

import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated, Any, cast

import typer
from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.accounts import login
from wyrmhall_client.address import Address
from wyrmhall_client.client import Client
from wyrmhall_client.table import Bot, Table
from wyrmhall_client.terminal import tokens
from wyrmhall_client.terminal.arguments import (
    BotLevel,
    GameOptions,
    Name,
    PassCode,
    Seats,
    UsageError,
    Where,
    find_game,
    one_line_errors,
    parse_options,
    run,
)
from wyrmhall_client.terminal.bots import load_bot
from wyrmhall_client.terminal.carrying import bring_guest
from wyrmhall_client.terminal.display import outcome
from wyrmhall_client.terminal.sanctions import showing_sanctions
from wyrmhall_client.terminal.session import Keyboard, Session, spectate
from wyrmhall_client.terminal.text import new_console, safe, series
from wyrmhall_client.terminal.tv import Television, watch_as_spectator
from wyrmhall_protocol.documents import Level

Against = Annotated[BotLevel | None, typer.Option(help="Fill the other seats with house bots.")]
Guest = Annotated[bool, typer.Option("--guest", help="Be a new guest, and remember nothing.")]


@dataclass(frozen=True, slots=True)
class Wish:
    """How to find or make a table, when the address names none."""

    game: str | None
    seats: int | None
    options: dict[str, Any]
    against: BotLevel | None
    queue: bool
    allow_bots: bool = False
    private: bool = False
    clock: bool = False

    def check(self, address: Address) -> None:
        if address.table and (self.game or self.seats or self.options or self.against):
            raise UsageError("a table's link already settles the game, its seats and its options")
        if self.queue and (self.against or self.private):
            raise UsageError("--queue makes the table, so it takes no --against or --private")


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
    user: Annotated[
        str | None, typer.Option("--login", metavar="NAME", help="Log in; asks for the password.")
    ] = None,
    guest: Guest = False,
    pass_code: PassCode = None,
) -> None:
    """Play in this terminal: join a link, start a game, or go back to an unfinished one."""
    with one_line_errors():
        server = Address.parse(address)
        options = parse_options(option)
        wish = Wish(game, seats, options, against, queue, private=private, clock=clock)
        wish.check(server)
    token = None
    if user is not None:
        token = run(login(server, user, typer.prompt("Password", hide_input=True)))["token"]

    async def main() -> None:
        console = new_console()
        async with _person(server, console, name, guest, pass_code, token) as client:
            await _play(client, wish, console, guest)

    run(main())


def watch(
    address: Where,
    game: Annotated[str | None, typer.Argument(help="Follow this game's TV channel.")] = None,
    name: Name = None,
    guest: Guest = False,
    pass_code: PassCode = None,
) -> None:
    """Watch a table's link or a game's TV channel; with neither, list the live tables."""

    async def main() -> None:
        console, server = new_console(), Address.parse(address)
        if server.table and game:
            raise UsageError("give a table's link or a game, not both")
        async with _person(server, console, name, guest, pass_code) as client:
            if server.table:
                await spectate(client, await watch_as_spectator(client), console, Keyboard())
            elif game:
                channel = await client.tv((await find_game(client.api, game))["id"])
                await Television(client, channel, console).run()
            else:
                await _list_tables(client, console)

    run(main())


def bot(
    function: Annotated[str, typer.Argument(help="file.py:function or module:function.")],
    address: Where,
    game: Annotated[str | None, typer.Argument(help="The game to queue for.")] = None,
    against: Against = None,
    seats: Seats = None,
    option: GameOptions = None,
    matches: Annotated[int, typer.Option(min=0, help="How many to play; 0 is no end.")] = 1,
    name: Name = None,
    token: Annotated[
        str | None, typer.Option(envvar="WYRMHALL_TOKEN", help="A bot account's token.")
    ] = None,
    pass_code: PassCode = None,
) -> None:
    """Run your Python function as a player, in a game's queue or at a table's link."""
    with one_line_errors():
        server = Address.parse(address)
        wish = Wish(game, seats, parse_options(option), against, not against, allow_bots=True)
        wish.check(server)
        if server.table and matches != 1:
            raise UsageError("a table's link is good for one match")
        player = load_bot(function)

    async def main() -> None:
        client = Client(server, name=name, token=token, pass_code=pass_code, retry_for=None)
        async with client:
            await _run_bot(client, player, wish, matches, new_console())

    run(main())


@asynccontextmanager
async def _person(
    server: Address,
    console: Console,
    name: str | None,
    guest: bool,
    pass_code: str | None,
    token: str | None = None,
) -> AsyncIterator[Client]:
    """Connect with the token saved for this server, if there is one."""
    saved = None if guest else tokens.recall(server)
    token = token or saved
    try:
        client = await Client(server, name=name, token=token, pass_code=pass_code)
    except errors.Unauthorized:
        if token is None:
            raise
        console.print("The server no longer knows your token, so you are a new guest.")
        client = await Client(server, name=name, pass_code=pass_code)
    async with client, showing_sanctions(client, console):
        if saved and saved != token:
            await bring_guest(client, saved, console)
        try:
            if not guest:
                tokens.remember(server, client.token)
        except OSError as error:
            console.print(safe(f"Your token could not be saved: {error}", "yellow"))
        if name and name != client.user["name"]:
            await client.account.rename(name)
        await client.ping()
        yield client


async def _find_table(client: Client, wish: Wish, console: Console) -> Table:
    if client.address.table:
        return await client.join()
    game = await find_game(client.api, wish.game)
    seats = min(game["seats"]) if wish.seats is None else wish.seats
    if wish.queue:
        ticket = await client.queue(
            game["id"], seats, options=wish.options, allow_bots=wish.allow_bots
        )
        console.print(safe(f"Waiting in the queue for {game['name']}."))
        if ticket.wait_ms:
            seconds = round(ticket.wait_ms / 1000)
            console.print(f"You missed several starts, so the search begins in {seconds} s.")
        return await ticket
    clock = game["clock"] if wish.clock else None
    table = await client.create(
        game["id"], seats, options=wish.options, private=wish.private, clock=clock
    )
    for _ in range(seats - 1 if wish.against else 0):
        await table.add_bot(cast(Level, str(wish.against)))
    return table


async def _play(client: Client, wish: Wish, console: Console, guest: bool) -> None:
    if not wish.game and not client.address.table and client.unfinished:
        table = await client.watch(client.unfinished[0])
    else:
        table = await _find_table(client, wish, console)
    console.print(safe(f"You are {client.user['name']}, in seat {table.seat} of {table.link}"))
    if table.public["status"] == "waiting":
        hints = ["send that link to the others"]
        hints += ["type `bot` to seat a bot"] * (table.public.get("creator") == client.user["id"])
        console.print(f"While you wait, {', or '.join(hints)}.")
        if table.public.get("ready_check"):
            console.print("Type `ready` when you are.")
    try:
        await Session(client, table, console, Keyboard(), playing=True).run()
    finally:
        banned = any(sanction["kind"] == "ban" for sanction in client.sanctions)
        if not table.over and table.seat is not None and not guest and not banned:
            console.print()
            # Use the typed address and not the public link, because the token is saved under it.
            link = f"{client.address.http}/t/{table.id}"
            console.print(safe(f"Your seat is kept. Go back with: wyrmhall play {link}"))
    await _report_deal(table, console)


async def _report_deal(table: Table, console: Console) -> None:
    if table.public["status"] == "finished":
        deal = await table.fair_deal()
        style = "bold red" if deal.verdict == "failed" else "dim"
        console.print(safe(f"Fair deal {deal.verdict}: {deal.detail}.", style))


async def _list_tables(client: Client, console: Console) -> None:
    tables = (await client.api.tables())["tables"]
    for table in tables:
        players = series((seat["name"] for seat in table["seats"].values()), "nobody")
        link = f"{client.address.http}/t/{table['id']}"
        console.print(safe(f"{link}  {table['game']}, {table['status']}: {players}"))
    if not tables:
        console.print("No public table is open or running.")


async def _run_bot(client: Client, player: Bot, wish: Wish, matches: int, console: Console) -> None:
    left_over = [] if client.address.table else list(client.unfinished)
    for _ in range(matches) if matches else itertools.count():
        if left_over:
            table = await client.watch(left_over.pop())
        else:
            table = await _find_table(client, wish, console)
        console.print(safe(f"{client.user['name']} has seat {table.seat} of {table.watch_link}"))
        await table.play(player)
        console.print(safe(outcome(table.public)))
        await _report_deal(table, console)
        await client.unwatch(table)
