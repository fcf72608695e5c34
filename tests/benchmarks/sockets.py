"""How many sockets one process holds, all of them seated, and how late their moves are."""

import resource

from tests.benchmarks.rig import Rig, percentile
from tests.support.metrics import metric

SPARE_FILES = 400


def sockets(wanted=50_000, rate=1000, seconds=65):
    """It lasts over a minute, so as to include pings and the recheck of every token."""
    with Rig() as rig:
        count = min(wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - SPARE_FILES)
        server = rig.server(max_sockets=count + SPARE_FILES)
        load = rig.wyrmhall(server, patient=True)
        idle = load.memory
        load.ask("open", count=count // 2)
        played = load.run(seconds=seconds, rate=rate)
        return {
            "wanted": wanted,
            "sockets": metric(server, "sockets"),
            "moves_a_second": played.moves / played.seconds,
            "core_used": sum(played.cpu) / played.seconds,
            "kib_a_socket": (load.memory - idle) / count / 1024,
            "p50_ms": percentile(played.latencies, 0.5),
            "p99_ms": percentile(played.latencies, 0.99),
            "worst_ms": max(played.latencies),
        }
