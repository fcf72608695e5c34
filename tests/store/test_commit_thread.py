import asyncio
import threading

import pytest

from wyrmhall.store.commit_thread import CommitThread


async def test_a_failure_reaches_its_caller_and_the_next_work_runs():
    thread = CommitThread(timeout=60)
    with pytest.raises(ZeroDivisionError):
        await thread.run(lambda: 1 / 0)
    assert await thread.run(lambda: "stored") == "stored"
    thread.stop(wait=True)


async def test_work_that_timed_out_behind_a_hung_commit_never_runs():
    thread, ran = CommitThread(timeout=0.01), []
    begun, disk = threading.Event(), threading.Event()
    hung = asyncio.create_task(thread.run(lambda: (begun.set(), disk.wait())))
    await asyncio.sleep(0)
    # Blocks the loop, so that the timeout cannot come before the thread has taken the work.
    begun.wait()
    for work in (hung, thread.run(lambda: ran.append("late"))):
        with pytest.raises(TimeoutError):
            await work
    disk.set()
    thread.stop(wait=True)
    assert ran == []
