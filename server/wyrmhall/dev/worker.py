"""The process that runs the author's code. Each save starts a new one, so nothing old survives."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

import msgspec

from wyrmhall.dev.faults import fault_of
from wyrmhall.dev.messages import Fault, Job, Loaded
from wyrmhall.dev.sources import Source
from wyrmhall.dev.stage import Stage
from wyrmhall.engine import UnknownGame
from wyrmhall.engine.web_files import read_web_files
from wyrmhall.match.catalogue import describe_game


def work(pipe: Connection, source: Source, patience: float) -> None:
    """Send the loaded game or its fault, and then answer each job until the pipe closes."""
    # Python would trust its bytecode after a save of the same size in the same second.
    sys.dont_write_bytecode = True
    # A shell starts its background jobs with interrupts ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(EOFError, OSError, KeyboardInterrupt):
        try:
            with _interrupted_after(patience):
                game = source.load(strict=True)
            files = dict(read_web_files(game.web_folder).contents) if game.web_folder else {}
            loaded = Loaded(dict(describe_game(game)), source.entry_point().value, files)
        except BaseException as error:
            pipe.send_bytes(msgspec.json.encode(_load_fault(error, source)))
            return
        pipe.send_bytes(msgspec.json.encode(loaded))
        while True:
            job = msgspec.json.decode(pipe.recv_bytes(), type=Job)
            with _interrupted_after(patience):
                report = Stage(game, source.root, job).report()
            pipe.send_bytes(msgspec.json.encode(report, enc_hook=repr))


def _load_fault(error: BaseException, source: Source) -> Fault:
    wrapped = isinstance(error, UnknownGame)
    fault = fault_of((wrapped and error.__cause__) or error, "The game failed to load", source.root)
    # No line of the game's ran, so the registry's message says where the fault is.
    return Fault(str(error)) if wrapped and fault.file is None else fault


@contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    """An endless loop gets a `KeyboardInterrupt`, whose traceback shows where it is."""
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
