"""Tells a person who will see their hand, before they sit down."""

from rich.console import Console

from wyrmhall_client.client import Client
from wyrmhall_client.terminal.arguments import UsageError
from wyrmhall_client.terminal.session import Keyboard
from wyrmhall_client.terminal.text import clock_face, safe, series
from wyrmhall_protocol.documents import Listing, Public
from wyrmhall_protocol.topics.tournaments import TournamentTerms


def cast_terms(table: Listing | Public | TournamentTerms) -> str | None:
    if not table.get("casters"):
        return None
    names = series(user["name"] for user in table["casters"])
    return f"{names} will see every hand, {clock_face(table['delay_ms'])} behind the players"


async def ask_consent(client: Client, console: Console, keyboard: Keyboard | None) -> None:
    """For the table in the address."""
    watched = await client.watch()
    newcomer = watched.seat is None and watched.public["status"] == "waiting"
    if not newcomer or (terms := cast_terms(watched.public)) is None:
        return
    await confirm(f"This table is cast: {terms}.", "sit down", console, keyboard)


async def confirm(warning: str, act: str, console: Console, keyboard: Keyboard | None) -> None:
    """With nobody at the keyboard, it only gives the warning."""
    console.print(safe(warning, "bold yellow"))
    if keyboard is not None and keyboard.interactive:
        console.print(f"Type `yes` to {act}.")
        if (await keyboard.line() or "").casefold() not in ("y", "yes"):
            raise UsageError(f"you did not {act}")
