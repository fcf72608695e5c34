"""What a move costs Redis with two nodes and with eight, at the same rate of moves."""

import os
import statistics
import time
from collections import Counter

import redis

from tests.benchmarks.rig import LOAD_CORE, Rig, cpu_seconds, pin_tree
from tests.support.servers import COMMAND
from tests.support.services import Postgres, Redis

CLOCK = {"turn_ms": 600_000, "bank_ms": 0}
"""It never runs out, but it makes the sweep ask Redis about each table."""
COUNTERS = {
    "commands": "total_commands_processed",
    "bytes_in": "total_net_input_bytes",
    "bytes_out": "total_net_output_bytes",
    "reads": "total_reads_processed",
    "writes": "total_writes_processed",
}


class Hall:
    """Nodes on one core. Their own Redis and PostgreSQL share the other with the load."""

    def __init__(self, rig, command, nodes, tables):
        cache, store = rig.enter_context(Redis()), rig.enter_context(Postgres())
        for service in (cache, store):
            pin_tree(service.process.pid, LOAD_CORE)
        shared = {"redis": cache.new_url(), "database": store.new_url()}
        urls = [rig.server(command, **shared).url for _ in range(nodes)]
        self.pid = cache.process.pid
        self.client = rig.enter_context(redis.Redis.from_url(shared["redis"]))
        self.load = rig.load([], side="spread", urls=urls, clock=CLOCK)
        self.load.ask("open", count=tables)

    def _spent(self):
        stats = self.client.info("stats")
        counts = {name: stats[field] for name, field in COUNTERS.items()}
        return Counter(us=cpu_seconds(self.pid) * 1e6, **counts)

    def per_move(self, **run):
        before = self._spent()
        played = self.load.run(**run)
        costs = {name: total / played.moves for name, total in (self._spent() - before).items()}
        return costs | {"moves_a_second": played.moves / played.seconds}

    def per_idle_second(self, seconds):
        before = self._spent()
        time.sleep(seconds)
        return {name: total / seconds for name, total in (self._spent() - before).items()}


def many_nodes(sizes=(2, 8), tables=112, rate=500, rounds=11, seconds=4, warm_seconds=20):
    """The warm-up also lets the matches drift apart, so that they end at an even rate."""
    commands = {"wyrmhall": COMMAND}
    if checkout := os.environ.get("BASELINE"):
        commands["baseline"] = [f"{checkout}/.venv/bin/wyrmhall"]
    with Rig() as rig:
        halls = {
            (name, size): Hall(rig, command, size, tables)
            for name, command in commands.items()
            for size in sizes
        }
        for hall in halls.values():
            hall.load.run(seconds=warm_seconds, rate=rate)
        slices = {key: [] for key in halls}
        for _ in range(rounds):
            for key, hall in halls.items():
                slices[key].append(hall.per_move(seconds=seconds, rate=rate))
        figures = {name: {} for name in commands}
        for (name, size), each in slices.items():
            medians = {cost: statistics.median(one[cost] for one in each) for cost in each[0]}
            idle = halls[name, size].per_idle_second(seconds)
            figures[name][f"{size}_nodes"] = medians | {"idle_a_second": idle}
        for name in commands:
            pairs = zip(slices[name, sizes[0]], slices[name, sizes[-1]], strict=True)
            ratios = [many["us"] / few["us"] for few, many in pairs]
            figures[name] |= {
                "ratio": statistics.median(ratios),
                "ratio_range": [min(ratios), max(ratios)],
            }
        return figures
