"""A set that all nodes share, with one item for each user. A node can claim items for a while."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from wyrmhall.clock import Clock
from wyrmhall_protocol.documents import User


class Item(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def user(self) -> User: ...


T = TypeVar("T", bound=Item)


class Pool(ABC, Generic[T]):
    @abstractmethod
    async def put(self, item: T, *, replace: bool) -> T | None:
        """Add a user's item, and return the one that they had before."""

    @abstractmethod
    async def get(self, user: str) -> T | None: ...

    @abstractmethod
    async def all(self) -> list[T]: ...

    @abstractmethod
    async def drop(self, items: Sequence[T]) -> None:
        """Remove exactly these items, and not any that have replaced them."""

    @abstractmethod
    async def claim(self, items: Sequence[T]) -> bool:
        """Claim all of the items or none. A claim expires after one lease time."""

    @abstractmethod
    async def release(self, items: Sequence[T]) -> None:
        """End the claims on these items."""


class LocalPool(Pool[T]):
    def __init__(self, clock: Clock, lease_ms: int) -> None:
        self._clock = clock
        self._lease_ms = lease_ms
        self._items: dict[str, T] = {}
        self._claimed_until: dict[str, int] = {}

    async def put(self, item: T, *, replace: bool) -> T | None:
        before = self._items.get(item.user["id"])
        if replace or before is None:
            self._items[item.user["id"]] = item
        return before

    async def get(self, user: str) -> T | None:
        return self._items.get(user)

    async def all(self) -> list[T]:
        return list(self._items.values())

    async def drop(self, items: Sequence[T]) -> None:
        for item in filter(self._holds, items):
            del self._items[item.user["id"]]
            self._claimed_until.pop(item.id, None)

    async def claim(self, items: Sequence[T]) -> bool:
        now = self._clock.steady()
        claims = self._claimed_until = {
            item: until for item, until in self._claimed_until.items() if until > now
        }
        if not all(self._holds(item) and item.id not in claims for item in items):
            return False
        claims.update((item.id, now + self._lease_ms) for item in items)
        return True

    async def release(self, items: Sequence[T]) -> None:
        for item in items:
            self._claimed_until.pop(item.id, None)

    def _holds(self, item: T) -> bool:
        held = self._items.get(item.user["id"])
        return held is not None and held.id == item.id
