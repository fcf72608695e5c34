"""Makes one set of metrics of several nodes' own."""

import operator
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from prometheus_client import REGISTRY, Metric, generate_latest
from prometheus_client.registry import Collector

from wyrmhall.supervisor.messages import Family

_NOT_SUMMED: dict[str, Callable[[float, float], float]] = {
    "wyrmhall_ready": min,
    "wyrmhall_processes": max,
    # The limit is on each process, so the fullest one is what matters.
    "process_open_fds": max,
    "process_max_fds": min,
    "python_info": max,
}
_BY_PROCESS = {"wyrmhall_loop_lag_seconds"}
"""In a sum, the idle nodes would hide an overloaded one, whose timer also runs less often."""


def own_families(process: int) -> list[Family]:
    """This node's metrics. A series' time of creation is left out, since a sum has none."""
    families = []
    for metric in REGISTRY.collect():
        extra = {"process": str(process)} if metric.name in _BY_PROCESS else {}
        samples = [
            (sample.name, sample.labels | extra, float(sample.value))
            for sample in metric.samples
            if sample.name != f"{metric.name}_created"
        ]
        families.append(Family(metric.name, metric.documentation, metric.type, samples))
    return families


def counters(families: Iterable[Family]) -> list[Family]:
    """Those that only grow, and so still count when their node is gone or silent."""
    return [family for family in families if family.type in ("counter", "histogram", "summary")]


def added(families: Iterable[Family]) -> list[Family]:
    firsts: dict[str, Family] = {}
    values: dict[str, dict[tuple[str, tuple[tuple[str, str], ...]], float]] = {}
    for family in families:
        firsts.setdefault(family.name, family)
        series = values.setdefault(family.name, {})
        combine = _NOT_SUMMED.get(family.name, operator.add)
        for name, labels, value in family.samples:
            key = (name, tuple(sorted(labels.items())))
            series[key] = combine(series[key], value) if key in series else value
    return [
        Family(
            first.name,
            first.help,
            first.type,
            [(name, dict(labels), value) for (name, labels), value in values[first.name].items()],
        )
        for first in firsts.values()
    ]


class Totals:
    def __init__(self) -> None:
        self.restarts = 0
        self._started_at = time.time()
        self._of_the_gone: list[Family] = []

    def retire(self, last_report: Sequence[Family]) -> None:
        """Keep what a node had counted, so that no counter falls when it is replaced."""
        self._of_the_gone = added([*self._of_the_gone, *counters(last_report)])

    def exposition(self, of_the_living: Iterable[Family]) -> bytes:
        own = {
            "wyrmhall_process_restarts_total": self.restarts,
            "process_start_time_seconds": self._started_at,
        }
        metrics = []
        for family in added([*self._of_the_gone, *of_the_living]):
            metrics.append(Metric(family.name, family.help, family.type))
            for name, labels, value in family.samples:
                metrics[-1].add_sample(name, labels, own.get(name, value))
        return generate_latest(_Collected(metrics))


class _Collected(Collector):
    def __init__(self, metrics: list[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterator[Metric]:
        return iter(self._metrics)
