"""`Client.challenges`: asking particular people to a game, and answering them."""

import secrets
from collections.abc import Iterable
from typing import Any, cast

from wyrmhall_client import errors
from wyrmhall_client.feeds import Feed, Feeds
from wyrmhall_client.link import Link
from wyrmhall_client.table import Table
from wyrmhall_client.watchlist import Watchlist
from wyrmhall_protocol.documents import SeatClock
from wyrmhall_protocol.fields import Clock
from wyrmhall_protocol.topics.challenges import (
    Accept,
    Challenge,
    ChallengeChanged,
    Decline,
    DeclineReason,
    ListChallenges,
    ListTeams,
    OpenChallenge,
    Withdraw,
)


class Challenges:
    """A challenge has the id of its table. A live game begins once all its players watch it."""

    def __init__(self, link: Link, feeds: Feeds, watchlist: Watchlist) -> None:
        self._link = link
        self._feeds = feeds
        self._watchlist = watchlist

    async def send(
        self,
        user: str,
        game: str,
        seats: int = 2,
        *,
        others: Iterable[str] = (),
        partners: Iterable[str] = (),
        clock: SeatClock | None = None,
        reserved: dict[int, str] | None = None,
        **settings: Any,
    ) -> Table:
        """Challenge a user, given by id or registered name. `settings` are those of `create`.

        It returns at once. The table is aborted if everyone declines or nobody answers in time.
        """
        request = Challenge(
            0,
            game,
            seats,
            user=user,
            others=[*others] or None,
            partners=[*partners] or None,
            clock=Clock(**clock) if clock else None,
            reserved={str(seat): each for seat, each in reserved.items()} if reserved else None,
            key=secrets.token_hex(16),
            **settings,
        )
        return await self._watchlist.seated(await self._link.request(request))

    async def accept(self, challenge: str) -> Table:
        watched = challenge in self._watchlist.tables
        # Entropy protects a deal only if it is sent after the seed hash has been seen.
        table = await self._watchlist.watch(challenge)
        newcomer = table.seat is None
        try:
            reply = await self._link.request(Accept(0, challenge, table.entropy))
        except errors.Refused:
            if not watched:
                await self._watchlist.unwatch(table)
            raise
        table._entropy_taken |= newcomer
        return await self._watchlist.seated(reply)

    async def decline(self, challenge: str, reason: DeclineReason | None = None) -> None:
        await self._link.request(Decline(0, challenge, reason))

    async def withdraw(self, challenge: str) -> None:
        await self._link.request(Withdraw(0, challenge))

    async def open(self) -> list[OpenChallenge]:
        """Those that you have made, been sent or accepted, newest first."""
        reply = await self._link.request(ListChallenges(0))
        return cast(list[OpenChallenge], reply["challenges"])

    async def incoming(self) -> list[OpenChallenge]:
        """Those that await your answer, oldest first."""
        me = self._link.welcome["user"]["id"]
        return [
            challenge
            for challenge in reversed(await self.open())
            if any(e["user"]["id"] == me and "answer" not in e for e in challenge["invited"])
        ]

    async def teams(
        self, game: str, seats: int, options: dict[str, Any] | None = None
    ) -> list[list[int]]:
        """The seats that would win or lose together. Yours is seat 0."""
        return list((await self._link.request(ListTeams(0, game, seats, options)))["teams"])

    def changes(self) -> Feed[ChallengeChanged]:
        """A feed of new challenges and answers. Those of a time without a socket are not in it."""
        return self._feeds.open(["challenge_changed"])
