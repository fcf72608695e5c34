"""Answers a bot's challenges by a rule, and plays the games that it accepts."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from wyrmhall_client import errors
from wyrmhall_client.bot.rule import Rule, is_over_days
from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_protocol.topics.challenges import DeclineReason, OpenChallenge
from wyrmhall_protocol.topics.lobby import OwnListing

RECHECK_SECONDS = 60
"""In case a push was lost."""
PRESENCE_SECONDS = 5
_NEWS = "challenge_changed", "inbox_item", "tournaments_changed", "link"


@dataclass(frozen=True, slots=True)
class Capacity:
    live: int = 1
    over_days: int = 10
    matches: int = 0
    """How many challenges to accept in all. 0 is no end."""


class Acceptor:
    def __init__(
        self,
        client: Client,
        rule: Rule,
        capacity: Capacity,
        play: Callable[[Table], Coroutine[Any, Any, None]],
        say: Callable[[str], None],
    ) -> None:
        self._client = client
        self._rule = rule
        self._capacity = capacity
        self._play = play
        self._say = say
        self._accepted = 0
        self._live: set[Table] = set()
        self._over_days: set[Table] = set()
        self._tournament_tables: set[str] = set()

    async def run(self) -> None:
        """First it takes up the unfinished tables, and the challenges that came in its absence."""
        try:
            async with asyncio.TaskGroup() as self._games:
                news = self._client.pushes(*_NEWS)
                await self._take_up(await self._client.my_tables())
                while await self._answer_all():
                    with contextlib.suppress(TimeoutError):
                        async with asyncio.timeout(RECHECK_SECONDS):
                            await anext(news)
                    while len(news):
                        await anext(news)
                    await self._take_up(await self._new_tournament_tables())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _take_up(self, listings: list[OwnListing]) -> None:
        tables = [await self._client.watch(listing["id"]) for listing in listings]
        for listing, table in zip(listings, tables, strict=True):
            if "tournament" in listing:
                self._tournament_tables.add(table.id)
            if table.seat is not None:
                self._begin(table, is_over_days(listing))

    async def _new_tournament_tables(self) -> list[OwnListing]:
        listings = [each for each in await self._client.my_tables() if "tournament" in each]
        self._tournament_tables &= {each["id"] for each in listings}
        return [each for each in listings if each["id"] not in self._tournament_tables]

    async def _answer_all(self) -> bool:
        """Returns whether it will accept more."""
        for challenge in await self._client.challenges.incoming():
            try:
                await self._answer(challenge)
            except errors.Refused as refusal:
                self._say(f"{_title(challenge)} could not be answered: {refusal.message}")
            if self._accepted == self._capacity.matches > 0:
                return False
        return True

    async def _answer(self, challenge: OpenChallenge) -> None:
        slow = is_over_days(challenge["listing"])
        if not self._rule.admits(challenge):
            await self._decline(challenge, None)
        elif reason := self._rule.objection(challenge):
            await self._decline(challenge, reason)
        elif not await self._has_room(slow):
            await self._decline(challenge, "later")
        else:
            await self._accept(challenge, slow)

    async def _accept(self, challenge: OpenChallenge, slow: bool) -> None:
        try:
            table = await self._client.challenges.accept(challenge["id"])
        except errors.RateLimited:
            await self._decline(challenge, "later")
        except errors.Forbidden:
            await self._decline(challenge, None)
        else:
            self._say(f"{_title(challenge)} is accepted.")
            self._accepted += 1
            self._begin(table, slow)

    async def _decline(self, challenge: OpenChallenge, reason: DeclineReason | None) -> None:
        await self._client.challenges.decline(challenge["id"], reason)
        self._say(f"{_title(challenge)} is declined{f': {reason}' if reason else ''}.")

    async def _has_room(self, slow: bool) -> bool:
        if slow:
            return sum(not table.over for table in self._over_days) < self._capacity.over_days
        # A table that was joined a moment ago has yet to say who is at it.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PRESENCE_SECONDS):
                for table in list(self._live):
                    with contextlib.suppress(errors.WyrmhallError):
                        await table.until(lambda t: not _is_waiting(t) or t.seat in t.connected)
        return sum(map(_needs_attention, self._live)) < self._capacity.live

    def _begin(self, table: Table, slow: bool) -> None:
        tables = self._over_days if slow else self._live
        tables.add(table)
        game = self._games.create_task(self._play(table))
        game.add_done_callback(lambda _: tables.discard(table))
        if not slow:
            self._games.create_task(self._keep_to_capacity(table))

    async def _keep_to_capacity(self, table: Table) -> None:
        """When this game takes the last place, back out of those whose challengers are away.

        They would begin as soon as those came back.
        """
        with contextlib.suppress(errors.WyrmhallError):
            await table.until(lambda table: not _is_waiting(table))
        if sum(each.public["status"] == "playing" for each in self._live) >= self._capacity.live:
            for waiting in [*filter(_is_waiting, self._live)]:
                # It may have begun or ended meanwhile.
                with contextlib.suppress(errors.Refused):
                    await self._client.challenges.decline(waiting.id, "later")


def _is_waiting(table: Table) -> bool:
    return table.public["status"] == "waiting" and table.seat is not None


def _needs_attention(table: Table) -> bool:
    """Whether its game is running or about to. `connected` is empty until presence is known."""
    if not _is_waiting(table):
        return not table.over
    people = {int(seat) for seat, each in table.public["seats"].items() if "user" in each}
    return not table.connected or people <= set(table.connected)


def _title(challenge: OpenChallenge) -> str:
    return f"{challenge['user']['name']}'s challenge to {challenge['listing']['game']}"
