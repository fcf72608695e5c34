"""The real clock, with its two sources of time replaced."""

from types import SimpleNamespace

import pytest

from wyrmhall import clock as module


@pytest.fixture
def sources(monkeypatch):
    sources = SimpleNamespace(seconds=50.0, day_ms=1_800_000_000_000)
    fake = SimpleNamespace(
        monotonic=lambda: sources.seconds, time_ns=lambda: sources.day_ms * 10**6
    )
    monkeypatch.setattr(module, "time", fake)
    return sources


@pytest.mark.parametrize(
    ("passed_ms", "day_moved_ms", "counted_ms"),
    [(400, 400, 400), (400, 3_600_400, 400), (400, -3_600_000, 400), (34_000, 34_000, 0)],
    ids=["plain", "set forward", "set back", "frozen"],
)
async def test_steady_time_counts_only_what_was_lived(sources, passed_ms, day_moved_ms, counted_ms):
    clock = module.SystemClock()
    before = clock.steady()
    sources.seconds += passed_ms / 1000
    sources.day_ms += day_moved_ms
    assert clock.steady() - before == counted_ms
    assert clock.steady() - before == counted_ms
