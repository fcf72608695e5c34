"""The node's Prometheus metrics."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, get_args

from prometheus_client import REGISTRY, Counter, Gauge, Histogram, Metric
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from wyrmhall_protocol.errors import ErrorCode
from wyrmhall_protocol.topics.web_push import PushOutcome

DropReason = Literal["full", "unsent", "unreadable"]

_FAST = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_SLOW = (0.25, 0.5, 1, 2, 5, 10, 30, 60, 300)


class Moves(Collector):
    """The metrics of moves. Only the event loop counts them, so they skip the library's locks."""

    def __init__(self) -> None:
        self.stored = 0
        self._buckets = [0] * (len(_FAST) + 1)
        self._seconds = 0.0

    def answered(self, seconds: float) -> None:
        self.stored += 1
        self._buckets[bisect_left(_FAST, seconds)] += 1
        self._seconds += seconds

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("wyrmhall_moves", "Moves stored", self.stored)
        bounds = [*(str(float(bound)) for bound in _FAST), "+Inf"]
        yield HistogramMetricFamily(
            "wyrmhall_move_seconds",
            "From a move's arrival at its table to its ok",
            list(zip(bounds, accumulate(self._buckets), strict=True)),
            self._seconds,
        )


READY = Gauge("wyrmhall_ready", "1 if /readyz would answer 200")
SOCKETS = Gauge("wyrmhall_sockets", "Open sockets and streams")
TABLES = Gauge("wyrmhall_tables", "Tables in this node's memory")
TASKS = Gauge("wyrmhall_tasks", "Tasks on the event loop")
PROCESSES = Gauge("wyrmhall_processes", "Nodes that should be on this port")
PROCESSES_RUNNING = Gauge("wyrmhall_processes_running", "Nodes on this port that answer")
PROCESS_RESTARTS = Counter("wyrmhall_process_restarts", "Nodes that the supervisor has restarted")
MOVES = Moves()
REGISTRY.register(MOVES)
COMMIT_SECONDS = Histogram("wyrmhall_commit_seconds", "One commit to the store", buckets=_FAST)
LOOP_LAG_SECONDS = Histogram("wyrmhall_loop_lag_seconds", "How late a timer ran", buckets=_FAST)
BOT_EFFORT = Histogram(
    "wyrmhall_bot_effort",
    "The share of its search that a hard bot's move or a hint was given",
    buckets=(0.1, 0.25, 0.5, 0.75, 0.99),
)
QUEUE_WAIT_SECONDS = Histogram(
    "wyrmhall_queue_wait_seconds", "From a ticket to its table", buckets=_SLOW
)
REFUSALS = Counter("wyrmhall_refusals", "Requests and connections refused", ["code"])
TAKEOVERS = Counter("wyrmhall_takeovers", "Tables taken over from the journal")
CLUSTER_LOSSES = Counter("wyrmhall_cluster_losses", "Times that this node lost the cluster")
RELAY_DROPPED = Counter(
    "wyrmhall_relay_dropped", "Messages between nodes that were dropped", ["reason"]
)
RULE_ERRORS = Counter("wyrmhall_rule_errors", "Exceptions raised by a game's rules or bots")
BROKEN_TABLES = Counter("wyrmhall_broken_tables", "Tables aborted because they could not go on")
SUSPENDED_TABLES = Counter(
    "wyrmhall_suspended_tables", "Loads of a match that this node cannot run"
)
MISSING_ENTRIES = Counter("wyrmhall_missing_entries", "Resumes from beyond the end of a journal")
HANDLER_FAILURES = Counter(
    "wyrmhall_handler_failures", "Failed runs of event handlers and timers", ["handler"]
)
WEB_PUSHES = Counter("wyrmhall_web_pushes", "Attempts to send a Web Push", ["outcome"])
SKIPPED_READERS = Counter("wyrmhall_skipped_readers", "Times that a reader fell behind")
STALLED_READERS = Counter("wyrmhall_stalled_readers", "Readers cut off")

# A series that began at its first refusal would show no increase for that one.
for _code in get_args(ErrorCode):
    REFUSALS.labels(_code)
for _reason in get_args(DropReason):
    RELAY_DROPPED.labels(_reason)
for _outcome in get_args(PushOutcome):
    WEB_PUSHES.labels(_outcome)
