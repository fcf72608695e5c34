"""Paces Python's garbage collector, so that it runs seldom and none of its pauses is long."""

import gc
from collections.abc import Callable

FEWEST, MOST = 1_000, 20_000
"""By how many objects the heap grows between two collections of the young ones."""
PAUSE_SECONDS = 0.01
_OBJECTS_PER_FULL_COLLECTION = 9_000_000
_YOUNG_PER_MIDDLE = 3


def next_threshold(threshold: int, pause_seconds: float) -> int:
    """It falls at once after a long pause, and rises slowly.

    A move replaces far more objects than it adds, and a collection visits each table's newest. So
    the same growth costs a node with many tables a much longer pause.
    """
    change = PAUSE_SECONDS / pause_seconds if pause_seconds > PAUSE_SECONDS else 1.05
    return max(FEWEST, min(MOST, round(threshold * change)))


def pace_collector(monotonic: Callable[[], float]) -> None:
    """Call it once the node has started, since what exists by then is never visited again."""
    began = 0.0

    def on_collection(phase: str, info: dict[str, int]) -> None:
        nonlocal began
        if phase == "start":
            began = monotonic()
        elif info["generation"] < 2:
            _set_threshold(next_threshold(gc.get_threshold()[0], monotonic() - began))

    gc.freeze()
    _set_threshold(MOST)
    gc.callbacks.append(on_collection)


def _set_threshold(young: int) -> None:
    middle_per_full = _OBJECTS_PER_FULL_COLLECTION // (young * _YOUNG_PER_MIDDLE)
    gc.set_threshold(young, _YOUNG_PER_MIDDLE - 1, middle_per_full)
