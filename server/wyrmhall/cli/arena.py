"""`wyrmhall arena`: which of two bots is stronger?"""

import json
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from wyrmhall.engine import Game, SetupError, UnknownGame, load_game
from wyrmhall.engine.arena import ArenaError, Contest, Tally, play_games

_BOT = "easy, normal, hard, file.py:function or module:function."


def arena(
    game: Annotated[str, typer.Argument(help="The game's id.")],
    first: Annotated[str, typer.Argument(metavar="A", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="B", help=_BOT)],
    games: Annotated[int, typer.Option(min=2, help="An even number: two to each deal.")] = 200,
    seed: Annotated[int, typer.Option(help="The first deal's seed; the rest count on.")] = 0,
    seats: Annotated[
        int | None, typer.Option(help="A and B take turns round the table. Default: the fewest.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option; repeatable.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many processes play.")] = 1,
) -> None:
    """Play two bots against each other, with the seats swapped on every deal."""
    if games % 2:
        raise typer.BadParameter("must be even, so that seats are swapped", param_hint="--games")
    tally = Tally()
    console = Console(stderr=True)
    try:
        contest = _contest(load_game(game), (first, second), seats, option or [], seed)
        for points in track(
            play_games(contest, games, jobs),
            "Playing",
            total=games,
            console=console,
            transient=True,
            disable=not console.is_terminal,
        ):
            tally.add(points)
    except (UnknownGame, SetupError, ArenaError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(2) from None
    typer.echo(_report(contest, tally))


def _contest(
    game: Game[Any], bots: tuple[str, str], seats: int | None, pairs: list[str], seed: int
) -> Contest:
    given = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise SetupError(f"expected an option as NAME=VALUE, got {pair!r}")
        try:
            given[name] = json.loads(text)
        except ValueError:
            given[name] = text
    seats = min(game.seats) if seats is None else seats
    options = game.resolve_options(seats, given)
    if len(game.teams(seats, options)) < 2:
        raise SetupError("a contest needs two sides, but here all seats win or lose together")
    return Contest(game.id, bots, seats, given, seed)


def _report(contest: Contest, tally: Tally) -> str:
    first, second = contest.bots
    low, high = tally.interval
    verdict = "The interval includes 50%, so these games do not tell the two apart."
    if tally.stronger is not None:
        verdict = f"{contest.bots[tally.stronger]} is stronger."
    return (
        f"{contest.game}, {contest.seats} seats, options {json.dumps(contest.options)}, "
        f"seeds {contest.seed} to {contest.seed + tally.games // 2 - 1}\n"
        f"{first} against {second}: {tally.wins} won, {tally.draws} drawn, {tally.losses} lost\n"
        f"{first} scores {tally.share:.1%} (95% interval {low:.1%} to {high:.1%})\n"
        f"{verdict}"
    )
