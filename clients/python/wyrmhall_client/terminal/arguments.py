"""What the commands share: their arguments, and ending with one clear line."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated, Any, TypeVar

import typer

from wyrmhall_client import errors
from wyrmhall_client.api import Api
from wyrmhall_client.terminal.options import Schema, read_options
from wyrmhall_client.terminal.text import clean, series
from wyrmhall_protocol.api import GameInfo

T = TypeVar("T")


class UsageError(Exception):
    """The command cannot do what its arguments ask."""


class BotLevel(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


Where = Annotated[
    str, typer.Argument(metavar="ADDRESS", help="host:port, a URL, or a table's link.")
]
Against = Annotated[BotLevel | None, typer.Option(help="Fill the other seats with house bots.")]
Seats = Annotated[int | None, typer.Option(help="How many seats. Default: the fewest.")]
GameOptions = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="A game option.")
]
Name = Annotated[str | None, typer.Option(help="Your name as a guest.")]
PassCode = Annotated[str | None, typer.Option(help="The pass code of an invite-only server.")]


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (errors.WyrmhallError, UsageError) as error:
        cause = error.message if isinstance(error, errors.Refused) else error
        typer.echo(f"Error: {clean(cause)}", err=True)
        raise typer.Exit(2 if isinstance(error, UsageError | errors.BadAddress) else 1) from None
    except KeyboardInterrupt:
        raise typer.Exit(130) from None


def run(work: Coroutine[Any, Any, T]) -> T:
    with one_line_errors():
        return asyncio.run(work)


def split_options(pairs: list[str] | None) -> dict[str, str]:
    """Each value as it was typed, for `read_options` to read once the game is known."""
    typed = {}
    for pair in pairs or ():
        name, equals, text = pair.partition("=")
        if not equals:
            raise UsageError(f"expected an option as NAME=VALUE, got {pair!r}")
        typed[name] = text
    return typed


def parse_options(pairs: list[str] | None, *schemas: Schema) -> dict[str, Any]:
    return read_options(split_options(pairs), *schemas)


async def find_game(api: Api, game: str | None) -> GameInfo:
    games = {each["id"]: each for each in await api.games()}
    if game not in games:
        problem = f"there is no game {game!r}" if game else "name a game, or give a table's link"
        raise UsageError(f"{problem}; this server has {series(games)}")
    return games[game]
