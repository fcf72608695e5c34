"""How soon a large Swiss round is paired and seated, and what other tables' moves pay for it."""

import asyncio
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.rig import LOAD_CORE, Rig, cpu_seconds, percentile
from tests.support.wire import Wire

TABLES, MOVES_A_SECOND = 200, 500
AT_ONCE = 50


def swiss(players=1000, rounds=5, quiet_seconds=4):
    """Each round is compared with the same load just before it, on the same server."""
    with Rig() as rig, ThreadPoolExecutor(1, initializer=_step_aside) as crowd:
        server = rig.server()
        load = rig.wyrmhall(server)
        load.ask("open", count=TABLES)
        load.ask("run", seconds=quiet_seconds, rate=MOVES_A_SECOND)
        event = _Event(server, load, quiet_seconds)
        measured = crowd.submit(asyncio.run, event.play(players, rounds)).result()
    quiet, busy = ([ms for each in measured for ms in each[key]] for key in ("quiet", "busy"))
    return {
        "players": players,
        "rounds": [
            {"seated_s": each["seated_s"], "cpu_s": each["cpu_s"]}
            | _compared(each["quiet"], each["busy"])
            for each in measured
        ],
        "all": _compared(quiet, busy),
    }


def _step_aside():
    """The entrants' thread shares the load's core, and must not delay the moves that are timed."""
    os.sched_setaffinity(0, {LOAD_CORE})
    os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


def _compared(quiet, busy):
    before, during = percentile(quiet, 0.99), percentile(busy, 0.99)
    return {"quiet_p99_ms": before, "p99_ms": during, "ratio": during / before}


async def _each(items, work):
    done = []
    for start in range(0, len(items), AT_ONCE):
        done += await asyncio.gather(*map(work, items[start : start + AT_ONCE]))
    return done


class _Event:
    def __init__(self, server, load, quiet_seconds):
        self.server, self.load, self.quiet_seconds = server, load, quiet_seconds

    async def play(self, count, rounds):
        self.organiser, *self.players = await _each(range(count + 1), self._dial)
        terms = {"game": "dragonheart", "seats": 2, "format": "swiss", "rounds": rounds}
        self.which = await self.organiser.ask(
            "tournament_create", name="Open", break_ms=0, no_show_ms=600_000, **terms
        )
        await _each(self.players, lambda player: player.ask("tournament_join", **self.which))
        measured = [await self._measure("tournament_start")]
        for _ in range(rounds - 1):
            # The pause keeps the next round back until it can be timed.
            await self.organiser.ask("tournament_pause", **self.which)
            await self._finish_games()
            measured.append(await self._measure("tournament_pause", paused=False))
        await _each([self.organiser, *self.players], Wire.close)
        return measured

    async def _dial(self, _):
        return await (await Wire.open(self.server.ws_url)).hello()

    async def _measure(self, request, **fields):
        """From the organiser's request until every player has `matched` and a snapshot."""
        load, pid = self.load, self.server.process.pid
        for player in self.players:
            player.received.clear()
        await asyncio.to_thread(load.ask, "deal")
        quiet = await asyncio.to_thread(
            load.ask, "run", seconds=self.quiet_seconds, rate=MOVES_A_SECOND
        )
        await asyncio.to_thread(load.ask, "deal")
        load.tell("run", rate=MOVES_A_SECOND)
        began, cpu = time.monotonic(), cpu_seconds(pid)
        await self.organiser.ask(request, **self.which, **fields)
        for player in self.players:
            await player.view((await player.push("matched"))["table"])
        took = {"seated_s": time.monotonic() - began, "cpu_s": cpu_seconds(pid) - cpu}
        load.process.send_signal(signal.SIGUSR2)
        busy = await asyncio.to_thread(load.answer)
        return took | {"quiet": quiet["latencies"], "busy": busy["latencies"]}

    async def _finish_games(self):
        tables = {}
        for player in self.players:
            tables.setdefault(player.pushes("matched")[0]["table"], []).append(player)

        async def finish(table):
            for player in tables[table]:
                await player.ask("ready", table=table)
            loser, winner = tables[table]
            await loser.ask("resign", table=table)
            await winner.view(table, lambda view: view.over)

        await _each(list(tables), finish)
