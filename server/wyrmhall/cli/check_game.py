"""`wyrmhall check-game`: does a game keep the contract?"""

import traceback
from typing import Annotated

import typer

from wyrmhall.dev.sources import NAME_HELP, find_source
from wyrmhall.engine import UnknownGame
from wyrmhall.engine.contract import ContractError, Effort, Setup, check_contract, setups_of
from wyrmhall.engine.web_files import PARTS, read_web_files

_USUAL = Effort()


def check_game(
    name: Annotated[str, typer.Argument(help=NAME_HELP)] = ".",
    games: Annotated[int, typer.Option(min=1, help="Games for each setup.")] = _USUAL.games,
    seed: Annotated[int, typer.Option(help="The first game's seed; the rest count on.")] = 0,
    seats: Annotated[int | None, typer.Option(help="Check only this seat count.")] = None,
    preset: Annotated[str | None, typer.Option(help="Check only this preset.")] = None,
    positions: Annotated[
        int, typer.Option(min=0, help="Positions of each game drawn for a close look.")
    ] = _USUAL.positions,
    bots: Annotated[bool, typer.Option(help="Check the bots too.")] = True,
) -> None:
    """Check a game against the contract, at every seat count and preset."""
    try:
        game = find_source(name).load(strict=True)
    except UnknownGame as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(2) from None
    every = setups_of(game)
    setups = [s for s in every if seats in (None, s.seats) and preset in (None, s.preset)]
    if not setups:
        known = ", ".join(f"{setup.preset} for {setup.seats}" for setup in every)
        typer.echo(f"Error: {game.name} has no such setup. It has: {known}", err=True)
        raise typer.Exit(2)

    lengths: list[int] = []

    def report(setup: Setup, moves: int) -> None:
        lengths.append(moves)
        if len(lengths) % games == 0:
            typer.echo(f"ok  {setup.preset}, {setup.seats} seats: {sum(lengths[-games:])} moves")

    effort = Effort(games, positions, bot_positions=_USUAL.bot_positions if bots else 0)
    try:
        check_contract(game, effort, seed=seed, setups=setups, on_game=report)
    except ContractError as error:
        if error.__cause__ is not None:
            traceback.print_exception(error.__cause__)
        typer.echo(f"{game.name} breaks the contract: {error}", err=True)
        raise typer.Exit(1) from None
    if game.web_folder:
        brought = read_web_files(game.web_folder).contents
        typer.echo(f"ok  {', '.join(name for name in PARTS if name in brought)}")
    typer.echo(f"{game.name} keeps the contract: {len(lengths)} games, {sum(lengths)} moves.")
