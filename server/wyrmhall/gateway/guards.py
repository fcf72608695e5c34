"""Lets one feature put a rule around a request or a route that another feature handles."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any

Guard = Callable[..., AbstractAsyncContextManager[Any]]
"""It is given the handler's arguments, and the handler runs inside it. It refuses by raising."""


def guarded(handler: Callable[..., Awaitable[Any]], guard: Guard) -> Callable[..., Awaitable[Any]]:
    async def handle(*arguments: Any) -> Any:
        async with guard(*arguments):
            return await handler(*arguments)

    return handle
