"""A digest of rows that does not depend on their order, since the databases sort differently."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import msgspec

from wyrmhall.store.copy.source import Row


@dataclass(frozen=True, slots=True)
class Digest:
    rows: int = 0
    total: int = 0

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self:
        count = total = 0
        for row in rows:
            count += 1
            total += int.from_bytes(blake2b(msgspec.msgpack.encode(row), digest_size=16).digest())
        return cls(count, total)

    def __add__(self, other: "Digest") -> "Digest":
        return Digest(self.rows + other.rows, self.total + other.total)
