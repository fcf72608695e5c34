"""A pool in Redis: a hash of JSON items by user, and a key for each claim."""

from collections.abc import Sequence
from typing import Any

import msgspec

from wyrmhall.cluster import scripts
from wyrmhall.cluster.link import RedisLink
from wyrmhall.cluster.pool import Pool, T


class RedisPool(Pool[T]):
    def __init__(self, link: RedisLink, name: str, kind: type[T], lease_ms: int) -> None:
        self._link = link
        self._key = link.prefix + name
        self._decoder = msgspec.json.Decoder(kind)
        self._lease_ms = lease_ms

    async def put(self, item: T, *, replace: bool) -> T | None:
        arguments = (self._key, item.user["id"], msgspec.json.encode(item), int(replace))
        before = await self._link.run(scripts.POOL_PUT, *arguments)
        return self._decode(before) if before else None

    async def get(self, user: str) -> T | None:
        found = await self._link.ask("HGET", self._key, user)
        return self._decode(found) if found else None

    async def all(self) -> list[T]:
        return list(map(self._decode, await self._link.ask("HVALS", self._key)))

    async def drop(self, items: Sequence[T]) -> None:
        await self._link.run(scripts.POOL_DROP, self._key, *self._pairs(items))

    async def claim(self, items: Sequence[T]) -> bool:
        arguments = (self._key, self._lease_ms, *self._pairs(items))
        return bool(await self._link.run(scripts.POOL_CLAIM, *arguments))

    async def release(self, items: Sequence[T]) -> None:
        claims = [f"{self._link.prefix}claim:{item.id}" for item in items]
        await self._link.ask("DEL", *claims)

    def _decode(self, data: Any) -> T:
        return self._decoder.decode(data)

    def _pairs(self, items: Sequence[T]) -> list[str]:
        return [part for item in items for part in (item.user["id"], item.id)]
