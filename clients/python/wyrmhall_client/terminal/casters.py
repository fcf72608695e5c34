"""Tells a person who will see their hand, before they sit down."""

from rich.console import Console

from wyrmhall_client.client import Client
from wyrmhall_client.terminal.arguments import UsageError
from wyrmhall_client.terminal.session import Keyboard
from wyrmhall_client.terminal.text import clock_face, safe, series
from wyrmhall_protocol.documents import Listing, Public


def cast_terms(table: Listing | Public) -> str | None:
    if "casters" not in table:
        return None
    names = series(user["name"] for user in table["casters"])
    return f"{names} will see every hand, {clock_face(table['delay_ms'])} behind the players"


async def ask_consent(client: Client, console: Console, keyboard: Keyboard | None) -> None:
    """For the table in the address. With nobody at the keyboard, it only says so."""
    watched = await client.watch()
    newcomer = watched.seat is None and watched.public["status"] == "waiting"
    if not newcomer or (terms := cast_terms(watched.public)) is None:
        return
    console.print(safe(f"This table is cast: {terms}.", "bold yellow"))
    if keyboard is not None and keyboard.interactive:
        console.print("Type `yes` to sit down.")
        if (await keyboard.line() or "").casefold() not in ("y", "yes"):
            raise UsageError("you did not sit down")
