"""Finds or makes the table that a command's arguments ask for."""

from dataclasses import dataclass
from typing import Any, cast

from rich.console import Console

from wyrmhall_client.address import Address
from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.arguments import BotLevel, UsageError, find_game
from wyrmhall_client.terminal.casters import ask_consent
from wyrmhall_client.terminal.options import read_options
from wyrmhall_client.terminal.session import Keyboard
from wyrmhall_client.terminal.text import safe
from wyrmhall_protocol.documents import Level


@dataclass(frozen=True, slots=True)
class Wish:
    """How to find or make a table, when the address names none."""

    game: str | None
    seats: int | None
    options: dict[str, Any]
    """As they were typed."""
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


async def find_table(
    client: Client, wish: Wish, console: Console, keyboard: Keyboard | None = None
) -> Table:
    if client.address.table:
        await ask_consent(client, console, keyboard)
        return await client.join()
    game = await find_game(client.api, wish.game)
    seats = min(game["seats"]) if wish.seats is None else wish.seats
    options = read_options(wish.options, game["options"])
    if wish.queue:
        ticket = await client.queue(game["id"], seats, options=options, allow_bots=wish.allow_bots)
        console.print(safe(f"Waiting in the queue for {game['name']}."))
        if ticket.wait_ms:
            seconds = round(ticket.wait_ms / 1000)
            console.print(f"You missed several starts, so the search begins in {seconds} s.")
        return await ticket
    clock = game["clock"] if wish.clock else None
    table = await client.create(
        game["id"], seats, options=options, private=wish.private, clock=clock
    )
    for _ in range(seats - 1 if wish.against else 0):
        await table.add_bot(cast(Level, str(wish.against)))
    return table
