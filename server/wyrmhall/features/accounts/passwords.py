"""Hashes and checks passwords with Argon2, on a thread of its own."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import update

from wyrmhall.features.accounts.password_hashes import Hashes, make_hashes, verify
from wyrmhall.features.accounts.weak_passwords import require_strong
from wyrmhall.store.store import Store
from wyrmhall.trouble import unavailable
from wyrmhall.users.directory import Account, users
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")

_MAX_WAITING = 64


class Passwords:
    """It computes one hash at a time, so that logins can take only one core and 64 MiB."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "argon2")
        self._waiting = 0

    async def hash(self, password: str, *names: str) -> Hashes:
        """Refuses a weak password. `names` are the user's own."""

        def work() -> Hashes:
            require_strong(password, names)
            return make_hashes(password)

        return await self._run(work)

    async def check(self, account: Account, password: str) -> bool:
        if (password_hash := account.password_hash) is None:
            return False
        stored = Hashes(password_hash, account.plain_hash)
        current = await self._run(lambda: verify(stored, password))
        if current is not None and current != stored:
            await self._upgrade(account, current)
        return current is not None

    async def _upgrade(self, account: Account, hashes: Hashes) -> None:
        same = users.c.id == account.user["id"], users.c.password_hash == account.password_hash
        # If the store fails, the next sign-in tries again.
        with contextlib.suppress(Refusal):
            await self._store.execute(update(users).where(*same).values(hashes._asdict()))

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
