"""Plays bots against each other, to score one of them or the first mover."""

import importlib
import itertools
import math
import runpy
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from wyrmhall.engine.bots import LEVELS
from wyrmhall.engine.dealer import Bot as Bot
from wyrmhall.engine.dealer import Dealer
from wyrmhall.engine.dealer import Turn as Turn
from wyrmhall.engine.game import Game, Level, Result
from wyrmhall.engine.playout import IllegalMove, Playout

_Z_95 = 1.959964
_LONGEST = 200_000


class ArenaError(Exception):
    """A bot cannot be loaded, or cannot finish a game."""


@dataclass(frozen=True, slots=True)
class Contest:
    game: str | Game[Any]
    bots: tuple[str, str]
    seats: int
    options: Mapping[str, Any]
    seed: int = 0


Scorer = Callable[[Contest, int], float]
"""Plays the game with that number, and returns the points that it counts for."""


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """The 95% interval for a share of wins."""
    weight = _Z_95**2 / games
    middle = share + weight / 2
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    return max(0.0, (middle - reach) / (1 + weight)), min(1.0, (middle + reach) / (1 + weight))


@dataclass(slots=True)
class Tally:
    """The first bot's record."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, points: float) -> None:
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.share, self.games)

    @property
    def stronger(self) -> int | None:
        """The stronger bot, 0 or 1, or `None` if the interval includes 50%."""
        low, high = self.interval
        return 0 if low > 0.5 else 1 if high < 0.5 else None


@cache
def load_bot(name: str) -> Bot:
    """Find a user's bot by `file.py:function` or `module:function`."""
    source, _, function = name.rpartition(":")
    if not source:
        raise ArenaError(
            f"{name!r} is not a bot: expected {', '.join(LEVELS)}, "
            "file.py:function or module:function"
        )
    is_file = source.endswith(".py")
    # Let the bot import the modules next to it, as it could if Python ran it directly.
    sys.path.append(str(Path(source).resolve().parent if is_file else Path.cwd()))
    try:
        names = runpy.run_path(source) if is_file else vars(importlib.import_module(source))
    except Exception as error:
        raise ArenaError(f"cannot load {source}: {error!r}") from error
    if not callable(names.get(function)):
        raise ArenaError(f"{source} has no function {function!r}")
    bot: Bot = names[function]
    return bot


def find_bot(bot: str | Bot) -> Level | Bot:
    """A level or a function as it is, or else the function of that name."""
    return bot if callable(bot) or bot in LEVELS else load_bot(bot)


def play_game(contest: Contest, number: int) -> float:
    """Play one game, and return the first bot's points.

    Games 2n and 2n + 1 use the same deal, with the seats swapped.
    """
    seed = contest.seed + number // 2
    play = Playout(contest.game, contest.seats, contest.options, seed=seed)
    teams = play.game.teams(play.seats, play.options)
    side = {seat: (index + number) % 2 for index, team in enumerate(teams) for seat in team}
    bots = {seat: contest.bots[side[seat]] for seat in side}
    winning = {side[seat] for seat in _play_out(play, bots, seed, number % 2).winners}
    return 1.0 - winning.pop() if len(winning) == 1 else 0.5


def first_movers_points(contest: Contest, number: int) -> float:
    """Play a deal with the first bot in every seat, and return the first mover's part of the win.

    Sides that win together divide one point.
    """
    seed = contest.seed + number
    play = Playout(contest.game, contest.seats, contest.options, seed=seed)
    first = play.game.first_mover(play.state)
    result = _play_out(play, dict.fromkeys(range(play.seats), contest.bots[0]), seed)
    sides = [
        team for team in play.game.teams(play.seats, play.options) if team[0] in result.winners
    ]
    return 1 / len(sides) if first in result.winners else 0.0


def _play_out(play: Playout, bots: Mapping[int, str], seed: int, leg: int = 0) -> Result:
    dealer = Dealer(play, {seat: find_bot(bot) for seat, bot in bots.items()}, f"{seed} {leg}")
    for _ in range(_LONGEST):
        if (result := play.result) is not None:
            return result
        seat = play.to_move[0]
        try:
            dealer.move(seat, dealer.ask(seat))
        except IllegalMove as error:
            raise ArenaError(f"{bots[seat]}, in the game with seed {seed}: {error}") from None
    raise ArenaError(f"the game with seed {seed} did not end within {_LONGEST} moves")


def play_games(
    contest: Contest, games: int, jobs: int = 1, play: Scorer = play_game
) -> Iterator[float]:
    """Yield the points that `play` gives each game. The results do not depend on `jobs`."""
    for bot in contest.bots:
        find_bot(bot)
    if jobs == 1:
        yield from (play(contest, number) for number in range(games))
        return
    # Spawn, because forking is unsafe while the progress bar's thread is running.
    pool = ProcessPoolExecutor(jobs, mp_context=get_context("spawn"))
    try:
        yield from pool.map(play, itertools.repeat(contest), range(games))
    finally:
        pool.shutdown(cancel_futures=True)
