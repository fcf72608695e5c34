"""`wyrmhall dev`: a workbench for a game's author."""

import asyncio
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from wyrmhall.dev.server import run
from wyrmhall.dev.sources import NAME_HELP, find_source
from wyrmhall.dev.workbench import Workbench
from wyrmhall.engine import UnknownGame
from wyrmhall.settings import Settings

PAGE_FOLDER = ".dev"
"""Within the built app. A node serves no folder whose name starts with a dot."""


def dev(
    name: Annotated[str, typer.Argument(help=NAME_HELP)] = ".",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8100,
    seed: Annotated[str, typer.Option(help="The first deal's seed.")] = "0",
    web_app: Annotated[Path | None, typer.Option(envvar="WYRMHALL_WEB_APP", hidden=True)] = None,
) -> None:
    """Play every seat of a game side by side, reloading it whenever you save."""
    try:
        source = find_source(name)
        source.entry_point()
    except UnknownGame as error:
        _fail(str(error))
    page = (web_app or Settings().web_app) / PAGE_FOLDER
    if not page.is_dir():
        _fail(
            "this Wyrmhall was installed without its browser app. Install a wheel that has it, "
            "or build it with `make run` in a checkout, which needs Node.js"
        )
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        _fail(f"port {port} cannot be used: {os.strerror(error.errno or 0)}; give another --port")
    bench = Workbench(source, seed)

    def announce() -> None:
        typer.echo(f"The workbench is ready at http://127.0.0.1:{listener.getsockname()[1]}")
        typer.echo(f"It reloads when a file in {source.root} is saved. Ctrl+C stops it.")

    with listener, suppress(KeyboardInterrupt):
        asyncio.run(run(bench, page, listener, announce))


def _fail(why: str) -> NoReturn:
    typer.echo(f"Error: {why}", err=True)
    raise typer.Exit(2)
