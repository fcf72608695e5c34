"""What runs in a worker process. It imports little, so that a new process starts quickly."""

import multiprocessing
import os
import pickle
import secrets
import signal
import socket
import struct
import threading
import traceback
from contextlib import suppress
from typing import Any

import wyrmhall.match.replays  # noqa: F401  (so that no job is charged for importing it)
from wyrmhall.bots.effort import with_effort
from wyrmhall.engine import FastRandom, Game, Level, Move, choose_move, installed_games, registry

LENGTH = struct.Struct(">Q")

_NICENESS = 10
_ORPHAN_SECONDS = 60


def framed(data: bytes) -> bytes:
    return LENGTH.pack(len(data)) + data


def think(game: Game[Any], state: Any, seat: int, level: Level, effort: float) -> Move:
    random = FastRandom(secrets.token_bytes(16))
    if effort < 1:
        game, level = with_effort(game, effort, random)
    return choose_move(game, state, seat, level, random)


def serve(server: socket.socket, limit_seconds: float) -> None:
    """Send an empty message when ready, and then answer each pickled call."""
    os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    registry.log.disabled = True  # The node has already said which games fail to load.
    installed_games()  # Import them now, so that no job is charged for it.
    with suppress(ConnectionError), server, server.makefile("rb") as requests:
        server.sendall(framed(b""))
        while header := requests.read(LENGTH.size):
            # If the server is killed, this ends a job that never lets the other thread run.
            signal.setitimer(signal.ITIMER_PROF, limit_seconds + _ORPHAN_SECONDS)
            server.sendall(framed(_answer(requests.read(*LENGTH.unpack(header)))))


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, f"it raised {error!r}\n{traceback.format_exc().rstrip()}"))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
