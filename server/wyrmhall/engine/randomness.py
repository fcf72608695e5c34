"""The random stream: SHA-256 in counter mode, so that any language can reproduce a deal."""

import hashlib
import random
import secrets
import struct
from collections.abc import MutableSequence, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_WORD_RANGE = 1 << 32
_BLOCK = struct.Struct(">8I")


def new_secret() -> str:
    return secrets.token_hex(32)


def hash_secret(secret: str) -> str:
    """The SHA-256 of the secret's text, which a table publishes when it is created."""
    return hashlib.sha256(secret.encode()).hexdigest()


def derive_seed(secret: str, entropy: Sequence[str]) -> bytes:
    """Mix the secret with each seat's entropy, in seat order ("" for a seat that sent none)."""
    mixed = hashlib.sha256(secret.encode())
    for text in entropy:
        data = text.encode()
        mixed.update(len(data).to_bytes(4, "big") + data)
    return mixed.digest()


class Random:
    """A game's only source of randomness. Block i of the stream is SHA-256(seed, i as 8 bytes)."""

    __slots__ = ("_block", "_seed", "drawn")

    def __init__(self, seed: bytes | str | int) -> None:
        self._seed = seed if isinstance(seed, bytes) else str(seed).encode()
        self._block: tuple[int, ...] = ()
        self.drawn = 0
        """How many 32-bit words have been taken."""

    def word(self) -> int:
        index = self.drawn & 7
        if index == 0:
            counter = (self.drawn >> 3).to_bytes(8, "big")
            self._block = _BLOCK.unpack(hashlib.sha256(self._seed + counter).digest())
        self.drawn += 1
        return self._block[index]

    def below(self, bound: int) -> int:
        """An integer from 0 to `bound` - 1, each equally likely."""
        if not 0 < bound <= _WORD_RANGE:
            raise ValueError(f"expected a bound from 1 to 2**32, got {bound}")
        # Words past the last whole multiple of `bound` would favour the low results.
        limit = _WORD_RANGE - _WORD_RANGE % bound
        while (word := self.word()) >= limit:
            pass
        return word % bound

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Fisher-Yates, from the last place down."""
        below = self.below
        for last in range(len(items) - 1, 0, -1):
            other = below(last + 1)
            items[last], items[other] = items[other], items[last]


class FastRandom(Random):
    """A faster, non-cryptographic stream for simulations. Never use it to deal a real match."""

    __slots__ = ("_uniform",)

    def __init__(self, seed: bytes | str | int) -> None:
        super().__init__(seed)
        self._uniform = random.Random(self._seed).random

    def below(self, bound: int) -> int:
        return int(self._uniform() * bound)
