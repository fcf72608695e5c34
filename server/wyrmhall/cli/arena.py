"""`wyrmhall arena` and `first-mover`: which bot is stronger, and does it pay to move first?"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from wyrmhall.dev.sources import NAME_HELP, find_source
from wyrmhall.engine import Game, SetupError, UnknownGame
from wyrmhall.engine.arena import (
    ArenaError,
    Contest,
    Scorer,
    Tally,
    first_movers_points,
    play_game,
    play_games,
    wilson_interval,
)
from wyrmhall_client.terminal.arguments import UsageError, parse_options

_BOT = "easy, normal, hard, file.py:function or module:function."

GameId = Annotated[str, typer.Argument(help=NAME_HELP)]
FirstSeed = Annotated[int, typer.Option(help="The first deal's seed; the rest count on.")]
GameOptions = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option; repeatable.")
]
Jobs = Annotated[int, typer.Option(min=1, help="How many processes play.")]


def arena(
    game: GameId,
    first: Annotated[str, typer.Argument(metavar="A", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="B", help=_BOT)],
    games: Annotated[int, typer.Option(min=2, help="An even number: two to each deal.")] = 200,
    seed: FirstSeed = 0,
    seats: Annotated[
        int | None, typer.Option(help="A and B take turns round the table. Default: the fewest.")
    ] = None,
    option: GameOptions = None,
    jobs: Jobs = 1,
) -> None:
    """Play two bots against each other, with the seats swapped on every deal."""
    if games % 2:
        raise typer.BadParameter("must be even, so that seats are swapped", param_hint="--games")
    tally = Tally()
    with _errors_reported():
        contest = _contest(find_source(game).load(), (first, second), seats, option or [], seed)
        for points in _play(contest, games, jobs, play_game):
            tally.add(points)
    typer.echo(_report(contest, tally))


def first_mover(
    game: GameId,
    bot: Annotated[str, typer.Option(help=f"Who plays every seat: {_BOT}")] = "normal",
    games: Annotated[int, typer.Option(min=1, help="How many deals to play.")] = 1000,
    seed: FirstSeed = 0,
    seats: Annotated[int | None, typer.Option(help="Default: the fewest.")] = None,
    option: GameOptions = None,
    jobs: Jobs = 1,
) -> None:
    """Measure how often the seat that moves first wins, between equal bots."""
    with _errors_reported():
        rules = find_source(game).load()
        contest = _contest(rules, (bot, bot), seats, option or [], seed)
        share = sum(_play(contest, games, jobs, first_movers_points)) / games
    sides = len(rules.teams(contest.seats, rules.resolve_options(contest.seats, contest.options)))
    typer.echo(
        f"{_heading(contest, games)}\n"
        f"Between {bot} bots the first mover wins {_estimate(share, games)}\n"
        f"An even share is {1 / sides:.1%}."
    )


@contextmanager
def _errors_reported() -> Iterator[None]:
    try:
        yield
    except (UnknownGame, SetupError, ArenaError, UsageError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(2) from None


def _play(contest: Contest, games: int, jobs: int, play: Scorer) -> Iterator[float]:
    console = Console(stderr=True)
    yield from track(
        play_games(contest, games, jobs, play),
        "Playing",
        total=games,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def _contest(
    game: Game[Any], bots: tuple[str, str], seats: int | None, pairs: list[str], seed: int
) -> Contest:
    given = parse_options(pairs, game.options_schema())
    seats = min(game.seats) if seats is None else seats
    options = game.resolve_options(seats, given)
    if len(game.teams(seats, options)) < 2:
        raise SetupError("a contest needs two sides, but here all seats win or lose together")
    return Contest(game, bots, seats, given, seed)


def _heading(contest: Contest, deals: int) -> str:
    game = contest.game if isinstance(contest.game, str) else contest.game.id
    return (
        f"{game}, {contest.seats} seats, options {json.dumps(contest.options)}, "
        f"seeds {contest.seed} to {contest.seed + deals - 1}"
    )


def _estimate(share: float, games: int) -> str:
    low, high = wilson_interval(share, games)
    return f"{share:.1%} (95% interval {low:.1%} to {high:.1%})"


def _report(contest: Contest, tally: Tally) -> str:
    first, second = contest.bots
    verdict = "The interval includes 50%, so these games do not tell the two apart."
    if tally.stronger is not None:
        verdict = f"{contest.bots[tally.stronger]} is stronger."
    return (
        f"{_heading(contest, tally.games // 2)}\n"
        f"{first} against {second}: {tally.wins} won, {tally.draws} drawn, {tally.losses} lost\n"
        f"{first} scores {_estimate(tally.share, tally.games)}\n"
        f"{verdict}"
    )
