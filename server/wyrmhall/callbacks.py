"""Bridges from callbacks, which a move uses because they cost no task, to coroutines."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")


def settle(future: asyncio.Future[T]) -> Callable[[T], None]:
    """A callback that completes `future`, unless whoever awaited it has been cancelled."""
    return lambda result: None if future.done() else future.set_result(result)


async def wait_for_answer(start: Callable[[Callable[[T | Refusal], None]], None]) -> T:
    """Give `start` a callback, and return what that is called with. A refusal is raised."""
    answered: asyncio.Future[T | Refusal] = asyncio.get_running_loop().create_future()
    start(settle(answered))
    if isinstance(answer := await answered, Refusal):
        # A copy, because one refusal may answer many callers and raising changes it.
        raise Refusal(answer.code, answer.message)
    return answer
