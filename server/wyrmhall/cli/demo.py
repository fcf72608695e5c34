"""`wyrmhall demo`: a server, two players and a spectator, all over real sockets."""

import asyncio
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from wyrmhall_client import Api, Bot, LinkError, Move, Table, Turn, connect
from wyrmhall_client.errors import Unreachable
from wyrmhall_client.terminal import narrate, render
from wyrmhall_client.terminal.arguments import find_game, run
from wyrmhall_client.terminal.text import new_console, safe

START_TIMEOUT = 60
STOP_TIMEOUT = 15
BOARD_EVERY = 20
"""Moves between two showings of the board."""


def demo(
    game: Annotated[str, typer.Argument(help="The game to play.")] = "dragonheart",
    pace: Annotated[
        float | None,
        typer.Option(min=0, max=10, help="Seconds a move. Default: 0.15 on a terminal, else 0."),
    ] = None,
) -> None:
    """Start a server of its own, and show two clients playing a match while a third watches."""
    console = new_console()
    try:
        run(_demo(game, (0.15 if console.is_terminal else 0) if pace is None else pace, console))
    except asyncio.CancelledError:
        raise typer.Exit(128 + signal.SIGTERM) from None


async def _demo(game: str, pace: float, console: Console) -> None:
    # So that `kill` takes the server and its folder away, as Ctrl-C does.
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    async with AsyncExitStack() as stack:
        address = await stack.enter_async_context(_server())
        console.print(f"Started a server at {address}, with its data in a temporary folder.")
        seats = min((await find_game(Api(address), game))["seats"])
        ember = await stack.enter_async_context(connect(address, name="Ember"))
        frost = await stack.enter_async_context(connect(address, name="Frost", encoding="json"))
        owl = await stack.enter_async_context(connect(address, name="Owl"))
        console.print("Ember (msgpack) and Frost (JSON) play the moves that `hint` suggests.")
        console.print("What follows is what Owl, a spectator, is sent: no hand is in it.\n")

        first = await ember.create(game, max(2, seats))
        watched = await owl.watch(first.id)
        showing = asyncio.create_task(_show(watched, console))
        second = await frost.join(first.id)
        for _ in range(seats - 2):
            await first.add_bot()
        await asyncio.gather(showing, *(each.play(_hinted(each, pace)) for each in (first, second)))

        deal = await first.fair_deal()
        console.print(safe(f"Fair deal {deal.verdict}: {deal.detail}."))


def _hinted(table: Table, pace: float) -> Bot:
    async def choose(turn: Turn) -> Move:
        await asyncio.sleep(pace)
        move = await table.hint()
        return move if move in turn.moves else random.choice(turn.moves)

    return choose


async def _show(table: Table, console: Console) -> None:
    drawn_at, to_move = 0, None
    async for update in table.updates():
        for event in update.events:
            if told := narrate(event, update.public):
                console.print(safe(told))
        new_turn, to_move = update.public.get("to_move") != to_move, update.public.get("to_move")
        if "result" in update.public or (new_turn and update.seq >= drawn_at + BOARD_EVERY):
            console.print("", render(update.public), "", sep="\n")
            drawn_at = update.seq


@asynccontextmanager
async def _server() -> AsyncIterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # The user's own settings could point this server at their real database.
    environment = {key: value for key, value in os.environ.items() if "WYRMHALL_" not in key}
    with tempfile.TemporaryDirectory(prefix="wyrmhall-demo-") as folder:
        log = Path(folder, "server.log")
        command = [sys.executable, "-m", "wyrmhall", "serve", "--port", str(port)]
        command += ["--data", str(Path(folder, "data")), "--no-rate-limits"]
        with log.open("w") as output:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment
            )
        try:
            yield await _ready(f"http://127.0.0.1:{port}", process, log)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_TIMEOUT)
            process.kill()
            process.wait()


async def _ready(address: str, process: subprocess.Popen[bytes], log: Path) -> str:
    with suppress(TimeoutError):
        async with asyncio.timeout(START_TIMEOUT):
            while process.poll() is None:
                with suppress(LinkError):
                    if (await Api(address).readiness())["ok"]:
                        return address
                await asyncio.sleep(0.05)
    last_words = log.read_text(errors="replace").strip().rpartition("\n")[2]
    raise Unreachable(f"the demo's server did not start: {last_words or 'it said nothing'}")
