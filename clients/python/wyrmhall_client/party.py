"""The user's party. Its leader's `Client.queue` takes everyone along."""

from contextlib import suppress
from typing import cast

from wyrmhall_client import errors
from wyrmhall_client.feeds import Feed, Feeds
from wyrmhall_client.link import Link, Message
from wyrmhall_client.table import Table
from wyrmhall_client.watchlist import Watchlist
from wyrmhall_protocol.topics import parties as rq
from wyrmhall_protocol.topics.parties import Party


class Parties:
    def __init__(self, link: Link, feeds: Feeds, watchlist: Watchlist) -> None:
        self._link = link
        self._feeds = feeds
        self._watchlist = watchlist
        self._matches: Feed[Message] | None = None
        self._given: str | None = None

    async def get(self) -> Party | None:
        return cast(Party | None, (await self._link.request(rq.GetParty(0))).get("party"))

    async def invite(self, user: str) -> str:
        """Invite a user, by id or registered name. Returns the party's id."""
        return str((await self._link.request(rq.PartyInvite(0, user)))["party"])

    async def join(self, party: str) -> None:
        """`party` is in the invitation's inbox item."""
        self._matches = self._feeds.open(["matched"])
        await self._link.request(rq.PartyJoin(0, party))

    async def decline(self, party: str) -> None:
        await self._link.request(rq.PartyDecline(0, party))

    async def leave(self) -> None:
        await self._link.request(rq.PartyLeave(0))
        self._matches = None

    async def remove(self, user: str) -> None:
        """As the leader, remove a member or withdraw an invitation."""
        await self._link.request(rq.PartyRemove(0, user))

    async def next_table(self) -> Table:
        """Wait for the next game to which the leader takes you, until it has started.

        That includes one that is matched while the connection is down.
        """
        async for matched in self._follow_matches():
            # After a reconnect, both `hello` and a late push may report the same match.
            if matched["table"] == self._given or "tournament" in matched:
                continue
            table = await self._watchlist.watch(matched["table"])
            await table.until(lambda table: table.public["status"] != "waiting")
            if table.public["status"] != "aborted":
                self._given = table.id
                return table
        raise errors.Closed("the client was closed")

    def _follow_matches(self) -> Feed[Message]:
        if self._matches is None:
            self._matches = self._feeds.open(["matched"])
        return self._matches

    def _resumed(self, unknown: list[str]) -> None:
        """`Client` calls it with the tables that were made while it had no socket."""
        if self._matches is not None:
            self._link.spawn(self._recover(unknown, self._matches))

    async def _recover(self, unknown: list[str], matches: Feed[Message]) -> None:
        with suppress(errors.WyrmhallError):
            if table := await self._watchlist.find_match(unknown):
                matches.put({"table": table.id})
