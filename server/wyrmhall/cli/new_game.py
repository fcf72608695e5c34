"""`wyrmhall new-game`: a working game to start from."""

import os
import shlex
from importlib.metadata import entry_points
from pathlib import Path
from typing import Annotated

import typer

from wyrmhall.dev.names import BadName, names_from
from wyrmhall.dev.scaffold import write_game
from wyrmhall.engine.registry import GROUP


def new_game(
    name: Annotated[
        str, typer.Argument(help="The folder to write. Its last part names the game: my-game.")
    ],
) -> None:
    """Write a working game to start from: rules, a bot, tests and a table."""
    folder = Path(os.path.expanduser(name))
    try:
        names = names_from(folder.resolve().name if name.strip() else name)
        if names.id in entry_points(group=GROUP).names:
            raise BadName(f"a game with the id {names.id!r} is installed; choose another name")
        write_game(folder, names)
    except (BadName, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(2) from None
    typed = shlex.quote(str(folder))
    steps = {
        f"wyrmhall dev {typed}": "play every seat; it reloads when you save",
        f"wyrmhall check-game {typed}": "look for leaks and crashes",
        f"pip install {shlex.quote(os.path.join('.', folder))}": "then `wyrmhall serve` offers it",
    }
    typer.echo(
        f"Wrote {names.title}, with the id {names.id}. "
        f"Its rules are in {folder / names.package / 'rules.py'}.\n"
    )
    for command, purpose in steps.items():
        typer.echo(f"  {command:{max(map(len, steps))}}  # {purpose}")
