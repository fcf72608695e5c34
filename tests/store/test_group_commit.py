import asyncio
import time

import pytest

from wyrmhall.store.commit_pace import CommitPace
from wyrmhall.store.group_commit import GroupCommit


def busy(pause_ms):
    pace = CommitPace(pause_ms)
    pace.count(1_000_000, asyncio.get_running_loop().time())
    return pace


async def test_nobody_waits_while_nothing_is_being_committed(store):
    woken = asyncio.Event()
    GroupCommit(store.database, busy(60_000)).wake_before_commit(woken.set)
    assert woken.is_set()


@pytest.mark.parametrize("stall", [0, 0.2], ids=["idle loop", "commit and pause end together"])
async def test_a_waiting_task_is_woken_in_time_for_the_next_commit(store, rows, stall):
    a, b, c = [(await rows.add_table(table)).number for table in "abc"]
    commits, woken = GroupCommit(store.database, busy(100)), asyncio.Event()

    async def append_when_woken():
        await woken.wait()
        return commits.append((c, 2, b"gathered", False, None))

    task = asyncio.create_task(append_when_woken())
    first = commits.append((a, 2, b"first", False, None))
    await asyncio.sleep(0)
    second = commits.append((b, 2, b"waiting", False, None))
    commits.wake_before_commit(woken.set)

    assert not woken.is_set()
    time.sleep(stall)
    assert await task is second is not first
    assert await second == set()
    assert (await rows.tables.load("c")).entries[1:] == [b"gathered"]
