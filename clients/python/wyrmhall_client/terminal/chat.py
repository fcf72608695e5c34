"""Chat in the terminal."""

import asyncio
from collections.abc import Callable

from wyrmhall_client import errors
from wyrmhall_client.client import Client
from wyrmhall_client.table import Table

Print = Callable[[str, str], None]
"""Prints a line in a style."""


async def show_chat(table: Table, show: Print) -> None:
    """Print what was said before, and then each line as it comes, until cancelled."""
    async for line in table.chat_log.follow():
        room = "(team) " if line["room"] == "team" else "(organiser) " * ("organiser" in line)
        show(f"{room}<{line['user']['name']}> {line['text']}", "cyan")
    await asyncio.Event().wait()


async def send_chat(client: Client, table: Table, command: str, text: str, show: Print) -> None:
    """`command` is `say` or `team`."""
    if not text:
        show(f"Say what? Type `{command} TEXT`.", "")
        return
    if not client.connected:
        show(f"Waiting for the connection, to send: {text}", "yellow")
    try:
        await table.chat(text, room="team" if command == "team" else None)
    except errors.Refused as error:
        show(f"Not sent ({error.message}): {text}", "red")
