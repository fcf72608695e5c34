"""How soon a large Swiss round is paired and seated, and what other tables' moves pay for it."""

import asyncio
import gc
import itertools
import multiprocessing
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor

from tests.benchmarks.rig import LOAD_CORE, Rig, cpu_seconds, percentile
from tests.support.wire import Wire, mover, start_table

GAME = "dragonheart"
AT_ONCE = 50


def swiss(players=1000, rounds=5, quiet_seconds=4, tables=100, rate=300):
    """Other tables make `rate` moves a second. Each round is compared with the time just before."""
    spawn = multiprocessing.get_context("spawn")
    with Rig() as rig, ProcessPoolExecutor(2, spawn) as pool:
        server = rig.server()
        stop = rig.enter_context(spawn.Manager()).Event()
        load = pool.submit(_run, 0, _load, server.ws_url, tables, rate, stop)
        try:
            # The entrants share the load's core, and must not delay the moves that are timed.
            event = (server.ws_url, server.process.pid, players, rounds, quiet_seconds)
            seatings = pool.submit(_run, 19, _event, *event).result()
        finally:
            stop.set()
        moves = load.result()
    figures, all_quiet, all_busy = [], [], []
    for began, ended, cpu in seatings:
        quiet = [ms for at, ms in moves if began - quiet_seconds <= at < began]
        busy = [ms for at, ms in moves if began <= at + ms / 1000 and at < ended]
        figures.append({"seated_s": ended - began, "cpu_s": cpu} | _compared(quiet, busy))
        all_quiet += quiet
        all_busy += busy
    return {"players": players, "rounds": figures, "all": _compared(all_quiet, all_busy)}


def _compared(quiet, busy):
    if not quiet or not busy:
        return {"moves": len(busy)}
    before, during = percentile(quiet, 0.99), percentile(busy, 0.99)
    return {"moves": len(busy), "quiet_p99_ms": before, "p99_ms": during, "ratio": during / before}


def _run(niceness, work, *arguments):
    os.sched_setaffinity(0, {LOAD_CORE})
    os.nice(niceness)
    gc.disable()
    return asyncio.run(work(*arguments))


async def _dial(url):
    return await (await Wire.open(url)).hello()


async def _each(items, work):
    done = []
    for start in range(0, len(items), AT_ONCE):
        done += await asyncio.gather(*map(work, items[start : start + AT_ONCE]))
    return done


async def _load(url, tables, rate, stop):
    """Returns when each move was sent, and the milliseconds until its reply."""
    moves, pause, began = [], tables / rate, time.monotonic()
    stopped = asyncio.create_task(asyncio.to_thread(stop.wait))

    async def play(index):
        players, table = [await _dial(url), await _dial(url)], None
        for turn in itertools.count():
            if stopped.done():
                break
            if table is None or any(player.views[table].over for player in players):
                table = await start_table(players, GAME)
            if (early := began + (turn + index / tables) * pause - time.monotonic()) < 0:
                continue
            await asyncio.sleep(early)
            player, sent = await mover(players, table), time.monotonic()
            await player.move(table, random.choice)
            moves.append((sent, 1000 * (time.monotonic() - sent)))
            player.received.clear()
        await _each(players, Wire.close)

    await asyncio.gather(*map(play, range(tables)))
    return moves


async def _event(url, pid, count, rounds, quiet_seconds):
    """Returns for each round when it was asked for, when all were seated, and the node's CPU."""
    organiser, *players = await _each([url] * (count + 1), _dial)
    terms = {"game": GAME, "seats": 2, "format": "swiss", "rounds": rounds, "break_ms": 0}
    which = await organiser.ask("tournament_create", name="Open", no_show_ms=600_000, **terms)
    await _each(players, lambda player: player.ask("tournament_join", **which))

    async def seat(request, **fields):
        await asyncio.sleep(1.5 * quiet_seconds)
        began, cpu = time.monotonic(), cpu_seconds(pid)
        await organiser.ask(request, **which, **fields)
        for player in players:
            await player.view((await player.push("matched"))["table"])
        return began, time.monotonic(), cpu_seconds(pid) - cpu

    seatings = [await seat("tournament_start")]
    for _ in range(rounds - 1):
        # The pause keeps the next round back until it can be timed.
        await organiser.ask("tournament_pause", **which)
        await _finish_games(players)
        seatings.append(await seat("tournament_pause", paused=False))
    await _each([organiser, *players], Wire.close)
    return seatings


async def _finish_games(players):
    tables = {}
    for player in players:
        tables.setdefault(player.pushes("matched")[0]["table"], []).append(player)
        player.received.clear()

    async def finish(table):
        for player in tables[table]:
            await player.ask("ready", table=table)
        loser, winner = random.sample(tables[table], 2)
        await loser.ask("resign", table=table)
        await winner.view(table, lambda view: view.over)

    await _each(list(tables), finish)
