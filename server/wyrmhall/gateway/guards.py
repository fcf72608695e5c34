"""Lets one feature put a rule around a request or a route that another feature handles."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any

Guard = Callable[..., AbstractAsyncContextManager[Any]]
"""It is given the handler's arguments, and the handler runs inside it. It refuses by raising.

One that yields a reply has answered in the handler's place.
"""


def guarded(handler: Callable[..., Awaitable[Any]], guard: Guard) -> Callable[..., Awaitable[Any]]:
    async def handle(*arguments: Any) -> Any:
        async with guard(*arguments) as reply:
            return await handler(*arguments) if reply is None else reply

    return handle
