"""Connects as the person at this terminal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import typer
from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.accounts import login
from wyrmhall_client.address import Address
from wyrmhall_client.client import Client
from wyrmhall_client.terminal import tokens
from wyrmhall_client.terminal.arguments import run
from wyrmhall_client.terminal.carrying import bring_guest
from wyrmhall_client.terminal.sanctions import showing_sanctions
from wyrmhall_client.terminal.text import safe

Guest = Annotated[bool, typer.Option("--guest", help="Be a new guest, and remember nothing.")]
Login = Annotated[
    str | None, typer.Option("--login", metavar="NAME", help="Log in; asks for the password.")
]


def log_in(server: Address, user: str | None) -> str | None:
    """The token of the user that `--login` names, if it was given."""
    if user is None:
        return None
    return run(login(server, user, typer.prompt("Password", hide_input=True)))["token"]


@asynccontextmanager
async def person(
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
        if hall := client.server.get("name"):
            console.print(safe(f"Welcome to {hall}.", "bold"))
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
