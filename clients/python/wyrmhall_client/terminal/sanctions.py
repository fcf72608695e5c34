"""Shows the user their warnings and mutes, whatever else the terminal is doing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rich.console import Console

from wyrmhall_client.client import Client
from wyrmhall_client.terminal.tasks import beside
from wyrmhall_client.terminal.text import safe, sentence
from wyrmhall_protocol.sanctions import describe
from wyrmhall_protocol.topics.moderation import Sanction


@asynccontextmanager
async def showing_sanctions(client: Client, console: Console) -> AsyncIterator[None]:
    shown: set[str] = set()
    # A reconnect may bring a sanction too.
    pushes = client.pushes("moderation", "link")

    def show_new() -> None:
        for sanction in client.sanctions:
            if sanction["id"] not in shown:
                shown.add(sanction["id"])
                console.print(safe(sentence(describe(sanction)), "bold yellow"))
                if _awaits_reading(sanction):
                    console.print("Type `understood` at a table once you have read this.")

    async def follow() -> None:
        async for _ in pushes:
            show_new()

    show_new()
    async with beside(follow()):
        yield


async def acknowledge_all(client: Client) -> str:
    """Returns what to tell the user."""
    unread = [each for each in client.sanctions if _awaits_reading(each)]
    for sanction in unread:
        await client.acknowledge(sanction["id"])
    return "That will not be shown again." if unread else "You have no unread warning."


def _awaits_reading(sanction: Sanction) -> bool:
    return sanction["kind"] in ("warning", "rename")
