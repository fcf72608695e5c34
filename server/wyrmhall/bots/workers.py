"""Processes for work that would hold up the event loop: bots' thinking and whole replays."""

import asyncio
import multiprocessing
import os
import pickle
import secrets
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from wyrmhall.engine import FastRandom, Level, Move, choose_move
from wyrmhall.match.running_game import RunningGame
from wyrmhall.settings import Settings
from wyrmhall.trouble import unavailable

T = TypeVar("T")

_NICENESS = 10
_BUSY = 4
"""With this many jobs for each worker, `hard` plays as `normal`, to keep the wait short."""


class Workers:
    """The processes start with the first job, and run at a lower priority than the server."""

    def __init__(self, settings: Settings) -> None:
        self._count = settings.workers
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0

    @property
    def busy(self) -> bool:
        return self._jobs >= _BUSY * self._count

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._count, context, _prepare)
        pool = self._pool
        self._jobs += 1
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise unavailable("worker", "a worker process died; try again") from None
        finally:
            self._jobs -= 1

    def think(self, play: RunningGame, seat: int, level: Level) -> asyncio.Future[Move]:
        """A bot's move. The position is copied now, so the game may go on while it thinks."""
        moves = play.legal_moves(seat)
        if level == "easy" or len(moves) == 1:
            chosen: asyncio.Future[Move] = asyncio.get_running_loop().create_future()
            chosen.set_result(secrets.choice(moves))
            return chosen
        position = pickle.dumps((play.game, play.state))
        return asyncio.ensure_future(
            self.run(_think, position, seat, "normal" if self.busy else level)
        )

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.kill()


def _prepare() -> None:
    os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _think(position: bytes, seat: int, level: Level) -> Move:
    game, state = pickle.loads(position)
    return choose_move(game, state, seat, level, FastRandom(secrets.token_bytes(16)))
