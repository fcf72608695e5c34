"""`wyrmhall bench`: load a server with real matches, and report how it kept up."""

import asyncio
import json
import resource
import time
from contextlib import suppress
from typing import Annotated, Any

import typer
import uvloop

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_client.api import Api
from wyrmhall_client.bench.figures import PERCENTILES, Figures
from wyrmhall_client.bench.load import Load, Plan, now
from wyrmhall_client.terminal.arguments import (
    GameOptions,
    PassCode,
    Seats,
    UsageError,
    find_game,
    one_line_errors,
    split_options,
)
from wyrmhall_client.terminal.options import read_options
from wyrmhall_client.terminal.text import clean

LATENCIES = {"ok": "to the ok", "opponent": "to the opponent", "spectator": "to a spectator"}


def bench(
    url: Annotated[str, typer.Argument(help="A server of yours, run with --no-rate-limits.")],
    game: Annotated[str, typer.Option(help="The game's id.")] = "dragonheart",
    seats: Seats = None,
    option: GameOptions = None,
    tables: Annotated[int, typer.Option(min=1, max=100_000, help="Tables at once.")] = 50,
    spectators: Annotated[int, typer.Option(min=0, max=100_000, help="At each table.")] = 0,
    think_ms: Annotated[
        float, typer.Option(min=0, max=600_000, help="The mean wait before each move.")
    ] = 0,
    rate: Annotated[
        float | None, typer.Option(min=0.01, max=1e7, help="Send this many moves a second in all.")
    ] = None,
    duration: Annotated[float, typer.Option(min=0.1, max=86_400, help="Seconds measured.")] = 10,
    warmup: Annotated[float, typer.Option(min=0, max=600, help="Seconds before that.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    pass_code: PassCode = None,
) -> None:
    """Play random moves at many tables. The exit status is 1 if there was any error."""

    async def main() -> dict[str, Any]:
        address, typed = Address.parse(url), split_options(option)
        if rate and think_ms:
            raise UsageError("--rate sets when moves are sent, so it takes no --think-ms")
        if any(value != value for value in (think_ms, rate, duration, warmup)):
            raise UsageError("expected a number, got nan")
        found = await find_game(Api(address), game)
        options = read_options(typed, found["options"])
        size = min(found["seats"]) if seats is None else seats
        if size < 1:
            raise UsageError(f"expected at least one seat, got {size}")
        _allow_sockets(tables * (size + spectators))
        think = think_ms / 1000
        plan = Plan(address, game, size, options, tables, spectators, think, rate, pass_code)
        return await measure(plan, warmup, duration)

    with one_line_errors(), asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        report = runner.run(main())
    typer.echo(json.dumps(report, indent=2) if as_json else _in_words(report))
    if report["errors"]:
        raise typer.Exit(1)


async def measure(plan: Plan, warmup: float, duration: float) -> dict[str, Any]:
    load = Load(plan)
    try:
        connections = plan.tables * (plan.seats + plan.spectators)
        _progress(f"Opening {connections} connections for {plan.tables} tables of {plan.game}")
        try:
            await load.prepare()
        except errors.RateLimited as error:
            raise UsageError(f"{error.message}; run the server with --no-rate-limits") from None
        load.start()
        await asyncio.sleep(warmup)
        load.figures = figures = Figures()
        began, cpu, before = now(), time.process_time(), (now(), 0)
        while (left := began + duration - now()) > 0.002:
            await asyncio.sleep(min(1.0, left))
            pace = (figures.moves - before[1]) / (now() - before[0])
            before = (now(), figures.moves)
            _progress(f"{now() - began:5.1f} s  {pace:8.0f} moves/s  {load.errors.total()} errors")
        seconds, cpu, overdue = now() - began, time.process_time() - cpu, load.overdue()
        load.figures = Figures()
    finally:
        await load.close()
    return {
        "game": plan.game,
        "seats": plan.seats,
        "tables": plan.tables,
        "spectators": plan.spectators,
        "think_ms": plan.think * 1000,
        "rate": plan.rate,
        "seconds": round(seconds, 3),
        "moves": figures.moves,
        "moves_per_second": round(figures.moves / seconds, 1),
        "matches": figures.matches,
        "spectator_frames": figures.spectator_frames,
        "overdue_moves": overdue,
        "latency_ms": {
            "ok": figures.to_ok.percentiles(),
            "opponent": figures.to_opponent.percentiles(),
            "spectator": figures.to_spectator.percentiles(),
        },
        "errors": dict(load.errors),
        "generator_cpu": round(cpu / seconds, 3),
    }


def _in_words(report: dict[str, Any]) -> str:
    lines = [
        f"{report['moves']} moves in {report['seconds']:.1f} s: "
        f"{report['moves_per_second']:.0f} moves a second, {report['matches']} matches finished",
        "Milliseconds from the intended send time",
        " " * 16 + "".join(f"{name:>9}" for name in PERCENTILES),
    ]
    for key, label in LATENCIES.items():
        if measured := report["latency_ms"][key]:
            lines.append(f"{label:16}" + "".join(f"{value:9.1f}" for value in measured.values()))
    if report["spectators"]:
        lines.append(f"Spectators got {report['spectator_frames']} frames.")
    if report["overdue_moves"]:
        lines.append(f"The rate was not kept: {report['overdue_moves']} moves were overdue.")
    failures = ", ".join(f"{number} {clean(code)}" for code, number in report["errors"].items())
    lines.append(f"Errors: {failures or 'none'}")
    limit = ", so it may be the limit" if report["generator_cpu"] > 0.9 else ""
    lines.append(f"The generator used {report['generator_cpu']:.0%} of a core{limit}.")
    return "\n".join(lines)


def _progress(line: str) -> None:
    typer.echo(line, err=True)


def _allow_sockets(needed: int) -> None:
    needed += 64
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < needed:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
            return
        raise UsageError(f"this needs {needed} open files; raise the limit with `ulimit -n`")
