"""A person's stay at a table: the wait, the match, and any rematches."""

from rich.console import Console

from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.casters import cast_terms
from wyrmhall_client.terminal.challenges import Answers, is_open_challenge
from wyrmhall_client.terminal.rematches import Afterwards
from wyrmhall_client.terminal.session import Keyboard, Session
from wyrmhall_client.terminal.tasks import beside
from wyrmhall_client.terminal.text import safe, series


async def play_at(
    client: Client, first: Table, console: Console, keyboard: Keyboard, *, guest: bool = False
) -> None:
    table: Table | None = first
    while table is not None:
        try:
            await _play_one(client, table, console, keyboard)
        finally:
            if not guest:
                _say_how_to_return(client, table, console)
        await report_deal(table, console)
        # A program that pipes its moves in expects the command to end with the match.
        if table.public["status"] != "finished" or not keyboard.interactive:
            return
        if "tournament" in table.public:
            return
        table = await Afterwards(client, table, console).next_match(keyboard)


async def _play_one(client: Client, table: Table, console: Console, keyboard: Keyboard) -> None:
    console.print(safe(f"You are {client.user['name']}, in seat {table.seat} of {table.link}"))
    if cast := cast_terms(table.public):
        console.print(safe(f"{cast}.", "yellow"))
    challenge = await is_open_challenge(client, table)
    if table.public["status"] == "waiting":
        console.print(safe(_while_waiting(client, table, challenge)))
    session = Session(client, table, console, keyboard, playing=True)
    if not challenge:
        await session.run()
        return
    session.actions["withdraw"] = lambda: client.challenges.withdraw(table.id)
    if table.public.get("ready_check"):
        # The server keeps it until every player is at the table.
        await table.ready()
    answers = Answers(client, table, session.say)
    async with beside(answers.follow()):
        await session.run()
    await answers.catch_up()


def _while_waiting(client: Client, table: Table, challenge: bool) -> str:
    public = table.public
    hosts, reserved = public.get("creator") == client.user["id"], public.get("reserved", {})
    empty = [seat for seat in map(str, range(public["size"])) if seat not in public["seats"]]
    told = []
    if awaited := [reserved[seat]["name"] for seat in empty if seat in reserved]:
        told.append(f"Waiting for {series(awaited)}.")
    if len(awaited) < len(empty):
        bot = ", or type `bot` to seat a bot" if hosts else ""
        told.append(f"While you wait, send that link to the others{bot}.")
    if challenge and public.get("ready_check"):
        told.append("The game begins once everyone is at the table.")
    elif public.get("ready_check"):
        told.append("Type `ready` when you are.")
    if hosts and awaited:
        told.append(f"Type `{'withdraw' if challenge else 'resign'}` to call it off.")
    return " ".join(told)


def _say_how_to_return(client: Client, table: Table, console: Console) -> None:
    banned = any(sanction["kind"] == "ban" for sanction in client.sanctions)
    if not table.over and table.seat is not None and not banned:
        console.print()
        # Use the typed address and not the public link, because the token is saved under it.
        link = f"{client.address.http}/t/{table.id}"
        console.print(safe(f"Your seat is kept. Go back with: wyrmhall play {link}"))


async def report_deal(table: Table, console: Console) -> None:
    if table.public["status"] == "finished":
        deal = await table.fair_deal()
        style = "bold red" if deal.verdict == "failed" else "dim"
        console.print(safe(f"Fair deal {deal.verdict}: {deal.detail}.", style))
