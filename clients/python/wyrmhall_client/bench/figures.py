"""The counts and latencies that a run measures."""

import math
from collections import Counter
from dataclasses import dataclass, field

PERCENTILES = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "p99.9": 0.999, "max": 1.0}
_STEPS = 100
"""Buckets for each factor of e in latency, which makes each bucket 1% wide."""


class Latencies:
    """A histogram, so that a long run takes no more memory than a short one."""

    def __init__(self) -> None:
        self._buckets: Counter[int] = Counter()

    def add(self, seconds: float) -> None:
        self._buckets[round(math.log(max(seconds, 1e-6)) * _STEPS)] += 1

    def percentiles(self) -> dict[str, float]:
        """In milliseconds. Empty if nothing was measured."""
        total, seen = self._buckets.total(), 0
        found: dict[str, float] = {}
        for bucket, number in sorted(self._buckets.items()):
            seen += number
            for name, share in PERCENTILES.items():
                if name not in found and seen >= share * total:
                    found[name] = round(math.exp(bucket / _STEPS) * 1000, 3)
        return found


@dataclass(slots=True)
class Figures:
    moves: int = 0
    matches: int = 0
    spectator_frames: int = 0
    to_ok: Latencies = field(default_factory=Latencies)
    to_opponent: Latencies = field(default_factory=Latencies)
    to_spectator: Latencies = field(default_factory=Latencies)
