"""Tells a player when another has left, and takes their `claim`."""

import math
from collections.abc import Callable

from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.games.generic import Display
from wyrmhall_client.terminal.text import series
from wyrmhall_protocol.documents import ClaimOutcome
from wyrmhall_protocol.topics.play import Absence

Say = Callable[[str, str], None]

CHOICES: dict[ClaimOutcome, str] = {
    "win": "`claim win` to take the win",
    "abort": "`claim abort` to call the game off",
    "bot": "`claim bot` to play on against a bot",
}


async def show_absences(client: Client, table: Table, say: Say) -> None:
    """The server repeats its push, so only a change is shown."""
    shown = None
    async for _ in client.pushes("absence"):
        if table.absence != shown:
            shown = table.absence
            if shown is not None and (line := _in_words(shown, table, client.server_time())):
                say(line, "yellow")


def _in_words(absence: Absence, table: Table, now: int) -> str:
    seconds = math.ceil((absence["claim_at"] - now) / 1000)
    if table.seat in absence["seats"] and seconds > 0:
        return f"The others may claim the game unless you play within {seconds} s."
    if not (outcomes := absence["outcomes"].get(str(table.seat))):
        return ""
    who = series(map(Display(table.public).name, absence["seats"]))
    when = f"In {seconds} s you can type" if seconds > 0 else "Type"
    return f"Nothing from {who}. {when} {', or '.join(CHOICES[each] for each in outcomes)}."


async def claim(table: Table, wanted: str, say: Say) -> None:
    if wanted in CHOICES:
        await table.claim(wanted)
    else:
        say(f"Type {', or '.join(CHOICES.values())}.", "")
