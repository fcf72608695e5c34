"""What sleeping games cost a node: a hall that has many, beside one that has few."""

import asyncio
import random
import statistics
import time
from contextlib import ExitStack
from dataclasses import dataclass, field

from tests.benchmarks.rig import SERVER_CORE, Rig, cpu_seconds, pin_tree, resident_bytes
from tests.benchmarks.sleeping_store import CLOCK, multiply
from tests.support.metrics import metric, wait_for_metric
from tests.support.servers import Server
from tests.support.services import Postgres
from tests.support.wire import Wire, mover, start_table

GAME = "dragonheart"
MOVES = 10
SLICE = 10
"""In seconds: twice the interval of the sweep."""


@dataclass
class _Hall:
    server: Server
    games: list
    postgres: Postgres | None
    ready_s: float = 0
    shares: list = field(default_factory=list)
    """The share of a core that the node and its database used in each slice."""

    def cpu_by_process(self):
        pids = pin_tree(self.postgres.process.pid, SERVER_CORE) if self.postgres else []
        return {pid: cpu_seconds(pid) for pid in (self.server.process.pid, *pids)}

    def figures(self):
        return {
            "ready_s": self.ready_s,
            "resident_mib": resident_bytes(self.server.process.pid) / 2**20,
            "cpu_percent": 100 * statistics.mean(self.shares),
            "median_cpu_percent": 100 * statistics.median(self.shares),
            "tables_in_memory": metric(self.server, "tables"),
        }


def sleeping(many=100_000, few=1000, slices=18):
    return {store: compare(store, many, few, slices) for store in ("sqlite", "postgresql")}


def compare(store, many, few, slices, seconds=SLICE):
    with Rig() as rig, ExitStack() as databases:
        halls = {}
        for name, count in (("few", few), ("many", many)):
            postgres = databases.enter_context(Postgres()) if store == "postgresql" else None
            halls[name] = _fill(rig, postgres, count)
        for hall in halls.values():
            began = time.monotonic()
            hall.server.start()
            hall.ready_s = time.monotonic() - began
        figures = asyncio.run(_watch(halls, slices, seconds))
    ratios = {key: figures["many"][key] / figures["few"][key] for key in figures["few"]}
    return figures | {"ratio": ratios}


def _fill(rig, postgres, count):
    """Leaves the server stopped, with its defaults."""
    database = {"database": postgres.new_url()} if postgres else {}
    server = rig.server(idle_ms=500, **database)
    table = asyncio.run(_play_an_opening(server))
    wait_for_metric(server, "tables", 0)
    server.stop()
    del server.env["WYRMHALL_IDLE_MS"]
    url = database.get("database", f"sqlite:///{server.data}/wyrmhall.sqlite")
    return _Hall(server, multiply(url, table, count), postgres)


async def _dial(server):
    return await (await Wire.open(server.ws_url)).hello()


async def _play_an_opening(server):
    players = [await _dial(server), await _dial(server)]
    table = await start_table(players, GAME, clock=CLOCK)
    for _ in range(MOVES):
        await (await mover(players, table)).move(table, random.choice)
    for player in players:
        await player.close()
    return table


async def _visit(server):
    """With one game against a bot, the lobby and TV go on looking for a better one."""
    visitor = await _dial(server)
    table = (await visitor.ask("create", game=GAME, seats=2))["table"]
    await visitor.ask("add_bot", table=table)
    await visitor.view(table, lambda view: view.prompt)
    await visitor.move(table)
    await visitor.view(table, lambda view: view.prompt)
    await visitor.ask("lobby")
    await visitor.ask("tv", game=GAME)
    return visitor


async def _watch(halls, slices, seconds):
    visitors = {name: await _visit(hall.server) for name, hall in halls.items()}
    for _ in range(slices):
        before = [hall.cpu_by_process() for hall in halls.values()]
        await asyncio.sleep(seconds)
        for hall, then in zip(halls.values(), before, strict=True):
            used = sum(now - then.get(pid, 0) for pid, now in hall.cpu_by_process().items())
            hall.shares.append(used / seconds)
    figures = {name: hall.figures() for name, hall in halls.items()}
    for name, visitor in visitors.items():
        figures[name]["wake_ms"] = await _wake_some(visitor, halls[name].games)
        await visitor.close()
    return figures


async def _wake_some(visitor, games):
    """This also shows that the copies are games that a node can run."""
    times = []
    for table in random.sample(games, min(20, len(games))):
        began = time.monotonic()
        await visitor.ask("watch", table=table)
        times.append(1000 * (time.monotonic() - began))
        assert visitor.views[table].status == "playing"
    return statistics.median(times)
