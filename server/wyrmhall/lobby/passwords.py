"""Argon2, on a thread of its own."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")

_MAX_WAITING = 64


class Passwords:
    """One hash at a time, on one lane, so that logins can take only one core and 64 MiB."""

    def __init__(self) -> None:
        self._hasher = PasswordHasher(parallelism=1)
        self._thread = ThreadPoolExecutor(1, "argon2")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: self._hasher.hash(_normal(password)))

    async def matches(self, password_hash: str, password: str) -> bool:
        try:
            return await self._run(lambda: self._hasher.verify(password_hash, _normal(password)))
        except VerificationError:
            return False

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MAX_WAITING:
            raise Refusal("unavailable", "too many people are logging in; try again")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same letter."""
    return unicodedata.normalize("NFKC", password)
