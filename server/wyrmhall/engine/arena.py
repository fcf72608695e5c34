"""Plays two bots against each other, and reports the score with a confidence interval."""

import asyncio
import importlib
import inspect
import itertools
import math
import runpy
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import msgspec

from wyrmhall.engine.bots import LEVELS
from wyrmhall.engine.game import Move
from wyrmhall.engine.playout import IllegalMove, Playout

_Z_95 = 1.959964
_LONGEST = 200_000


class ArenaError(Exception):
    """A bot cannot be loaded, or cannot finish a game."""


@dataclass(frozen=True, slots=True)
class Turn:
    """The argument to a user's bot: its seat's view, in the same form as the SDK gives it."""

    seat: int
    public: dict[str, Any]
    private: dict[str, Any]
    moves: list[dict[str, Any]]
    imagine: Callable[[], Playout]
    """Returns a new game that looks the same to this seat, with the hidden cards reshuffled."""


Bot = Callable[[Turn], Move | Awaitable[Move]]


@dataclass(frozen=True, slots=True)
class Contest:
    game: str
    bots: tuple[str, str]
    seats: int
    options: Mapping[str, Any]
    seed: int = 0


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
        """Wilson's 95% interval for the share."""
        weight = _Z_95**2 / self.games
        middle = self.share + weight / 2
        reach = math.sqrt(weight * self.share * (1 - self.share) + weight**2 / 4)
        return max(0.0, (middle - reach) / (1 + weight)), min(1.0, (middle + reach) / (1 + weight))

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


def play_game(contest: Contest, number: int) -> float:
    """Play one game, and return the first bot's points.

    Games 2n and 2n + 1 use the same deal, with the seats swapped.
    """
    seed = contest.seed + number // 2
    play = Playout(contest.game, contest.seats, contest.options, seed=seed)
    teams = play.game.teams(play.seats, play.options)
    side = {seat: (index + number) % 2 for index, team in enumerate(teams) for seat in team}
    for count in range(_LONGEST):
        if (result := play.result) is not None:
            winning = {side[seat] for seat in result.winners}
            return 1.0 - winning.pop() if len(winning) == 1 else 0.5
        seat = play.to_move[0]
        bot = contest.bots[side[seat]]
        try:
            play.play(seat, _ask(bot, play, seat, f"{seed} {number % 2} {count}"))
        except IllegalMove as error:
            raise ArenaError(f"{bot}, in the game with seed {seed}: {error}") from None
    raise ArenaError(f"the game with seed {seed} did not end within {_LONGEST} moves")


def play_games(contest: Contest, games: int, jobs: int = 1) -> Iterator[float]:
    """Yield the first bot's points in each game. The results do not depend on `jobs`."""
    for bot in contest.bots:
        if bot not in LEVELS:
            load_bot(bot)
    if jobs == 1:
        yield from (play_game(contest, number) for number in range(games))
        return
    # Spawn, because forking is unsafe while the progress bar's thread is running.
    pool = ProcessPoolExecutor(jobs, mp_context=get_context("spawn"))
    try:
        yield from pool.map(play_game, itertools.repeat(contest), range(games))
    finally:
        pool.shutdown(cancel_futures=True)


def _ask(bot: str, play: Playout, seat: int, seed: str) -> Move:
    if bot in LEVELS:
        return play.suggest(seat, bot, seed=seed)
    public = {
        "game": play.game.id,
        "options": play.options,
        "board": play.board,
        "to_move": play.to_move,
    }
    # The bot gets its own copy, with lists for tuples, just as it would from the wire.
    sent = msgspec.json.encode([public, play.private(seat), play.moves(seat)])
    public, private, moves = msgspec.json.decode(sent)
    calls = itertools.count()
    turn = Turn(
        seat, public, private, moves, lambda: play.redeal(seat, seed=f"{seed} {next(calls)}")
    )
    move = load_bot(bot)(turn)
    return asyncio.run(_awaited(move)) if inspect.isawaitable(move) else move


async def _awaited(move: Awaitable[Move]) -> Move:
    return await move
