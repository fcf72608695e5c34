"""Limits wrong passwords and codes, so that right ones cost their neighbours nothing."""

import contextlib
from collections.abc import AsyncIterator, Sequence
from functools import partial

from wyrmhall.clock import HOUR_MS
from wyrmhall.cluster.base import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.cluster.turns import Turns
from wyrmhall.ids import hashed
from wyrmhall.settings import Settings
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

WRONG_FOR_ONE_ACCOUNT = 10
"""An hour, from one address. So one guesser uses up neither the account's nor the address's."""
SIGN_INS_PER_HOUR = 600
"""To one account. Each costs a hash and stores a token."""
FAMILIAR_MS = 30 * DAY_MS

_Count = tuple[RateLimit, str]


class Guesses:
    """Check a secret inside `async with`, and raise `unauthorized` or `forbidden` if it is wrong.

    A try is counted before it is checked, so tries in parallel cannot pass a limit, and is given
    back unless it was wrong. An address's tries take turns, so a crowd holds only one at a time.
    """

    def __init__(self, cluster: Cluster, settings: Settings) -> None:
        self._cluster = cluster
        self._lifted = settings.no_rate_limits
        self._turns = Turns()
        hourly = partial(RateLimit, cluster, settings, window_ms=HOUR_MS)
        unit = "tries of a password or code an hour"
        self._wrong = hourly("guesses", settings.logins_per_hour, unit=unit)
        self._wrong_pair = hourly("guesses", WRONG_FOR_ONE_ACCOUNT, unit=unit)
        self._sign_ins = hourly("sign-ins", SIGN_INS_PER_HOUR, unit="sign-ins an hour")

    async def spend(self, address: str) -> None:
        """Count a try that is known to be wrong."""
        await self._wrong.spend(address)

    def code(self, address: str) -> contextlib.AbstractAsyncContextManager[None]:
        """For a pass code or a transfer code."""
        return self._attempt(address, [(self._wrong, address)])

    @contextlib.asynccontextmanager
    async def own_password(self, address: str, user: str) -> AsyncIterator[None]:
        """For a signed-in user. Every try counts, but on a count that nobody else can use up."""
        await self._wrong.spend(f"own:{user}")
        async with self._attempt(address, ()):
            yield

    @contextlib.asynccontextmanager
    async def registration(self, address: str, user: str) -> AsyncIterator[None]:
        """Every try costs a hash, and so counts, but only against the guest who makes it."""
        await self._wrong.spend(f"register:{user}")
        async with self._attempt(address, ()):
            yield
        await self._note_familiar(address, user)

    @contextlib.asynccontextmanager
    async def login(self, address: str, user: str | None) -> AsyncIterator[None]:
        """`user` is the account with the given name, if there is one.

        Guesses from elsewhere do not lock out an address from which the user has signed in.
        """
        if user is None or self._lifted:
            async with self.code(address):
                yield
            return
        if_wrong = [(self._wrong, address), (self._wrong_pair, _pair(address, user))]
        if not await self._cluster.count(f"familiar:{_pair(address, user)}", FAMILIAR_MS, 0):
            if_wrong.append((self._wrong, f"login:{user}"))
        async with self._attempt(address, if_wrong, if_right=[(self._sign_ins, user)]):
            yield
        await self._note_familiar(address, user)

    async def _note_familiar(self, address: str, user: str) -> None:
        if not self._lifted:
            with contextlib.suppress(Refusal):
                await self._cluster.count(f"familiar:{_pair(address, user)}", FAMILIAR_MS)

    @contextlib.asynccontextmanager
    async def _attempt(
        self, address: str, if_wrong: Sequence[_Count], if_right: Sequence[_Count] = ()
    ) -> AsyncIterator[None]:
        if self._lifted:
            yield
            return
        async with self._turns.of(address):
            taken: list[_Count] = []
            kept: Sequence[_Count] = ()
            try:
                for limit, whose in (*if_wrong, *if_right):
                    await limit.spend(whose)
                    taken.append((limit, whose))
                yield
                kept = if_right
            except Refusal as refusal:
                if refusal.code in ("unauthorized", "forbidden"):
                    kept = if_wrong
                raise
            finally:
                for limit, whose in taken:
                    if (limit, whose) not in kept:
                        await limit.give_back(whose)


def _pair(address: str, user: str) -> str:
    return hashed(f"{user} {address}")[:24]
