import asyncio
import time

import pytest

from tests.store.rows import add_table
from wyrmhall.store.writer import Writer


async def test_an_idle_writer_keeps_nobody_waiting(store):
    woken = asyncio.Event()
    Writer(store.database, spacing_ms=60_000).gather(woken.set)
    assert woken.is_set()


@pytest.mark.parametrize("stall", [0, 0.2], ids=["idle loop", "commit and pause end together"])
async def test_a_gathered_task_is_woken_in_time_for_the_next_commit(store, stall):
    a, b, c = [(await add_table(store, table)).number for table in "abc"]
    writer, woken = Writer(store.database, spacing_ms=100), asyncio.Event()

    async def append_when_woken():
        await woken.wait()
        return writer.append((c, 2, b"gathered", False))

    task = asyncio.create_task(append_when_woken())
    first = writer.append((a, 2, b"first", False))
    await asyncio.sleep(0)
    second = writer.append((b, 2, b"waiting", False))
    writer.gather(woken.set)

    assert not woken.is_set()
    time.sleep(stall)
    assert await task is second is not first
    assert await second == set()
    assert (await store.matches.load("c")).entries[1:] == [b"gathered"]
