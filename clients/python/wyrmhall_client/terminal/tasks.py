"""Runs the parts of a command side by side."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from wyrmhall_client import errors

Work = Coroutine[Any, Any, None]


@asynccontextmanager
async def beside(work: Work) -> AsyncIterator[None]:
    """Run `work` until it or the block ends."""
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
        # Whatever ends the client also ends the command, which reports it.
        with suppress(errors.WyrmhallError, asyncio.CancelledError):
            task.result()


async def race(*works: Work) -> list[Work]:
    """Run these together until one ends, and cancel the rest. Returns those that ended."""
    tasks = {asyncio.create_task(work): work for work in works}
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return [tasks[task] for task in done]
