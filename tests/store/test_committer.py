import asyncio
import threading

import pytest

from wyrmhall.store.committer import Committer


async def test_a_failure_reaches_its_caller_and_the_next_work_runs():
    committer = Committer(timeout=60)
    with pytest.raises(ZeroDivisionError):
        await committer.run(lambda: 1 / 0)
    assert await committer.run(lambda: "stored") == "stored"
    committer.stop(wait=True)


async def test_work_that_timed_out_behind_a_hung_commit_never_runs():
    committer, ran = Committer(timeout=0.01), []
    begun, disk = threading.Event(), threading.Event()
    hung = asyncio.create_task(committer.run(lambda: (begun.set(), disk.wait())))
    await asyncio.sleep(0)
    # Blocks the loop, so that the timeout cannot come before the thread has taken the work.
    begun.wait()
    for work in (hung, committer.run(lambda: ran.append("late"))):
        with pytest.raises(TimeoutError):
            await work
    disk.set()
    committer.stop(wait=True)
    assert ran == []
