"""Loads that take turns in short slices, so that drift in the machine's speed hits all alike."""

import statistics

from tests.benchmarks.rig import percentile

TABLES = 200
WARM_UP = 5
SLICE = 2
OPENING_MOVES = 15
"""Fewer than the shortest game of Dragonheart has, so that a slice holds no new deal."""


def warm(load, tables=TABLES, seconds=WARM_UP):
    load.ask("open", count=tables)
    load.run(seconds=seconds)
    return load


def interleaved(loads, rounds, against=None, **run):
    """With `against`, each load also gets its slices' ratios to that load's in the same round."""
    slices = {name: [] for name in loads}
    for _ in range(rounds):
        for name, load in loads.items():
            slices[name].append(load.run(**run))
    figures = {name: summary(each) for name, each in slices.items()}
    for name in loads.keys() - {against} if against else ():
        pairs = zip(slices[name], slices[against], strict=True)
        figures[name]["ratio"] = spread([a.microseconds / b.microseconds for a, b in pairs])
    return figures


def spread(values):
    return {"median": statistics.median(values), "least": min(values), "most": max(values)}


def summary(slices):
    costs = [each.microseconds for each in slices]
    figures = {
        "us": statistics.median(costs),
        "us_range": [min(costs), max(costs)],
        "moves_a_second": statistics.median(each.moves / each.seconds for each in slices),
        "core_used": statistics.median(sum(each.cpu) / each.seconds for each in slices),
    }
    if latencies := [value for each in slices for value in each.latencies]:
        figures |= {"p50_ms": percentile(latencies, 0.5), "p99_ms": percentile(latencies, 0.99)}
    return figures
