"""Hashes and checks passwords with Argon2, on a thread of its own."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.trouble import unavailable
from wyrmhall.users.directory import Account

T = TypeVar("T")

_MAX_WAITING = 64


class Passwords:
    """It computes one hash at a time, so that logins can take only one core and 64 MiB."""

    def __init__(self, guesses: RateLimit) -> None:
        self._guesses = guesses
        self._hasher = PasswordHasher(parallelism=1)
        self._thread = ThreadPoolExecutor(1, "argon2")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: self._hasher.hash(_normal(password)))

    async def check(
        self, account: Account, password: str, purpose: Literal["login", "change"]
    ) -> bool:
        """Tries are limited for each purpose, so a stranger's logins cannot block a change."""
        if (password_hash := account.password_hash) is None:
            return False
        await self._guesses.spend(f"{purpose}:{account.user['id']}")
        try:
            return await self._run(lambda: self._hasher.verify(password_hash, _normal(password)))
        except VerificationError:
            return False

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MAX_WAITING:
            raise unavailable("busy", "too many people are logging in; try again")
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
