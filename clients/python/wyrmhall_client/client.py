"""A connected user: their tables, their ticket and what the server tells them."""

import asyncio
import secrets
import time
from collections.abc import Generator, Iterable
from typing import Any, Literal, Self, cast

from wyrmhall_client import errors
from wyrmhall_client.accounts import Account
from wyrmhall_client.address import Address
from wyrmhall_client.alerts import Alerts
from wyrmhall_client.api import Api
from wyrmhall_client.challenges import Challenges
from wyrmhall_client.clans import Clans
from wyrmhall_client.desk import Desk
from wyrmhall_client.eyrie import Eyrie
from wyrmhall_client.feeds import Feed, Feeds
from wyrmhall_client.friends import Friends
from wyrmhall_client.holidays import Holidays
from wyrmhall_client.inbox import Inbox
from wyrmhall_client.ladder import Ladders
from wyrmhall_client.link import Jwt, Link, Message
from wyrmhall_client.mail import Mail
from wyrmhall_client.moderator import Moderator
from wyrmhall_client.party import Parties
from wyrmhall_client.slow_queue import SlowQueue
from wyrmhall_client.table import Table
from wyrmhall_client.tickets import Ticket
from wyrmhall_client.tournaments import Tournaments
from wyrmhall_client.watchlist import KEPT_FINISHED as KEPT_FINISHED
from wyrmhall_client.watchlist import Watchlist
from wyrmhall_protocol import requests as rq
from wyrmhall_protocol.codecs import JSON, MSGPACK
from wyrmhall_protocol.documents import Level, SeatClock, ServerInfo, User
from wyrmhall_protocol.pushes import Featured, LobbyFeed
from wyrmhall_protocol.topics.blocks import Block, ListBlocks
from wyrmhall_protocol.topics.lobby import MyTables, OwnListing
from wyrmhall_protocol.topics.matchmaking import FindTicket, OwnTicket
from wyrmhall_protocol.topics.moderation import Acknowledge, Report, ReportReason, Sanction
from wyrmhall_protocol.topics.rematches import DeclineRematch, ListRematches, Offer

CHECK_GRACE = 2.0
"""How many seconds `close` waits for running fair-deal checks."""


class Client:
    """Await it to connect, or use it with `async with`, which also closes it.

    Without a `token` it makes a guest called `name`. `auto_ready` passes the ready check at tables
    that people made. `retry_for` is the seconds for which it reconnects and resends before it
    gives up; None is for ever.

    `jwt` signs in a site's own user, in place of `name` and `token`. If it is a function, it is
    called at first and whenever the hall's token has run out.
    """

    def __init__(
        self,
        address: str | Address,
        *,
        name: str | None = None,
        token: str | None = None,
        pass_code: str | None = None,
        jwt: Jwt | None = None,
        encoding: Literal["msgpack", "json"] = "msgpack",
        auto_ready: bool = False,
        retry_for: float | None = 300.0,
    ) -> None:
        if encoding not in ("msgpack", "json"):
            raise ValueError(f"expected the encoding 'msgpack' or 'json', got {encoding!r}")
        self.address = Address.parse(address)
        self.api = Api(self.address, token)
        self._hello: rq.Hello | None = rq.Hello(1, name, token, pass_code)
        self._jwt = jwt
        self._link = link = Link(self.address, JSON if encoding == "json" else MSGPACK, retry_for)
        link.on_push, link.on_resume, link.on_end = self._receive, self._resume, self._end
        self._watchlist = Watchlist(link, self.api, auto_ready)
        self._feeds = Feeds(link)
        self.tables = self._watchlist.tables
        """The tables that this client watches."""
        self.account = Account(link)
        self.moderator = Moderator(link)
        self.inbox = Inbox(link, self._feeds)
        self.friends = Friends(link, self._feeds)
        self.challenges = Challenges(link, self._feeds, self._watchlist)
        self.party = Parties(link, self._feeds, self._watchlist)
        self.slow_queue = SlowQueue(link)
        self.alerts = Alerts(link)
        self.mail = Mail(link)
        self.holidays = Holidays(link)
        self.clans = Clans(link, self._feeds)
        self.eyrie = Eyrie(link, self._feeds)
        self.desk = Desk(link)
        self.tournaments = Tournaments(link, self._feeds, self._watchlist)
        self.ladder = Ladders(link, self._feeds, self._watchlist)
        self._ticket: Ticket | None = None
        self._clock_offset = 0.0

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        if self._hello is not None:
            await self._link.open(self._hello, self._jwt)
            self._hello = None
            self.api = self._watchlist.api = Api(self.address, self.token)
            self._watchlist.known = set(self.unfinished)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Disconnect. Seats are kept: connect with the token and `watch` to go on."""
        try:
            if checks := [table._check for table in self.tables.values() if table._check]:
                await asyncio.wait(checks, timeout=CHECK_GRACE)
        finally:
            await self._link.close()

    @property
    def user(self) -> User:
        return self._link.welcome["user"]

    @property
    def token(self) -> str:
        return self._link.welcome["token"]

    @property
    def server(self) -> ServerInfo:
        return self._link.welcome["server"]

    @property
    def unfinished(self) -> list[str]:
        """The ids of the user's unfinished tables, as of the latest connection."""
        return self._link.welcome.get("tables", [])

    @property
    def muted(self) -> list[str]:
        return self._link.welcome.get("muted", [])

    @property
    def sanctions(self) -> list[Sanction]:
        """The user's unread warnings and renames, and any mute or ban."""
        return self._link.welcome.get("sanctions", [])

    @property
    def connected(self) -> bool:
        return self._link.connected

    async def ping(self) -> int:
        """Read the server's time, in epoch milliseconds, and set `server_time` by it."""
        before = time.time()
        now = int((await self._link.request(rq.Ping(0)))["time"])
        self._clock_offset = now - (before + time.time()) * 500
        return now

    async def last_seqs(self) -> dict[str, int]:
        """The last `seq` that the server has for each watched table, by the table's id."""
        return dict((await self._link.request(rq.Ping(0))).get("seqs", {}))

    def server_time(self) -> int:
        """The server's time by the last `ping`, to compare with `public["clocks"]["at"]`."""
        return round(time.time() * 1000 + self._clock_offset)

    async def create(
        self,
        game: str,
        seats: int = 2,
        *,
        options: dict[str, Any] | None = None,
        clock: SeatClock | None = None,
        private: bool = False,
        delay_ms: int = 0,
        ready_check: bool = False,
        rated: bool = False,
        sit: bool = True,
        reserved: dict[int, str] | None = None,
        no_holidays: bool = False,
        casters: list[str] | None = None,
    ) -> Table:
        """Make a table and, unless `sit` is false, take seat 0.

        `casters`, by id or registered name, may watch every hand, a minute or more behind.
        """
        # A table of one is dealt as its player sits down, so they must bring entropy with `join`.
        alone = sit and seats == 1 and not reserved
        request = rq.Create(
            0,
            game,
            seats,
            options=options,
            clock=rq.Clock(**clock) if clock else None,
            private=private,
            delay_ms=delay_ms,
            ready_check=ready_check,
            key=secrets.token_hex(16),
            rated=rated,
            sit=sit and not alone,
            reserved={str(seat): user for seat, user in reserved.items()} if reserved else None,
            no_holidays=no_holidays,
            casters=casters or None,
        )
        table = await self._watchlist.seated(await self._link.request(request))
        if alone:
            return await self.join(table.id)
        if table._readying is not None:
            # The entropy must be in before the caller invites whoever fills the table.
            await asyncio.wait([table._readying])
        return table

    async def join(
        self,
        table: str | None = None,
        *,
        invite: str | None = None,
        seat: int | None = None,
        team: int | None = None,
    ) -> Table:
        """Take a seat at a table, given by id or link; by default the one in the address."""
        table_id, linked_invite = self._locate(table)
        return await self._watchlist.join(table_id, invite or linked_invite, seat, team)

    async def watch(
        self, table: str | None = None, *, view: Literal["spectator", "open"] | None = None
    ) -> Table:
        """Follow a table, from your seat if you have one. This is also how to resume.

        With `view` you are a spectator even then, and with `open` a caster, who gets all the
        `hands`. A `Table` of another view is closed.
        """
        table_id, _ = self._locate(table)
        return await self._watchlist.watch(table_id, view)

    async def unwatch(self, table: Table) -> None:
        await self._watchlist.unwatch(table)

    async def rematch(self, table: Table) -> Table:
        """After the end, sit down at the one new table with the same seats and settings."""
        try:
            # The last to sit down starts the deal, so each sees the seed hash first and joins.
            reply = await self._link.request(rq.Rematch(0, table.id, sit=False))
        except errors.BadRequest:
            # A server of release 0.1.0 does not know `sit`.
            return await self._watchlist.seated(await self._link.request(rq.Rematch(0, table.id)))
        await self._watchlist.first_snapshot(reply["table"])
        return await self.join(reply["table"])

    async def rematch_offers(self) -> list[Offer]:
        """The offers that await your answer. To accept one, `join` its `next`."""
        return cast(list[Offer], (await self._link.request(ListRematches(0)))["offers"])

    async def decline_rematch(self, offer: Offer) -> None:
        await self._link.request(DeclineRematch(0, offer["next"]))

    async def queue(
        self,
        game: str,
        seats: int = 2,
        *,
        options: dict[str, Any] | None = None,
        allow_bots: bool = False,
        fill_after_ms: int | None = None,
        fill_level: Level = "normal",
        keep: bool = False,
        alone: bool = False,
    ) -> Ticket:
        """Join a queue, in place of any earlier ticket. Await the ticket for the table.

        A party's leader takes the party along, unless `alone` is set.
        """
        if self._ticket is not None:
            self._ticket._settle(errors.Closed("a newer ticket replaced this one"))
        request = rq.Queue(0, game, seats, options, allow_bots, fill_after_ms, fill_level, keep)
        request.alone = alone
        self._ticket = ticket = Ticket(self._link, request)
        if table := self.tournaments._take_table():
            ticket._take(table)
        else:
            await ticket._send()
        if isinstance(ticket._outcome, Exception):
            raise ticket._outcome
        return ticket

    async def unqueue(self) -> Table | None:
        """Cancel the ticket. If it was matched first, this returns the table."""
        ticket, self._ticket = self._ticket, None
        matched = ticket.table_id if ticket and ticket.open else None
        if ticket is not None:
            ticket._settle(errors.Closed("the ticket was cancelled"))
        matched = (await self._link.request(rq.Unqueue(0))).get("table", matched)
        return await self.watch(matched) if matched else None

    async def my_tables(self) -> list[OwnListing]:
        """The user's unfinished tables as they are now, newest first."""
        return cast(list[OwnListing], (await self._link.request(MyTables(0)))["tables"])

    async def find_ticket(self) -> OwnTicket | None:
        """What the user is waiting for in the queue, on any of their connections."""
        return cast(OwnTicket | None, (await self._link.request(FindTicket(0))).get("ticket"))

    async def online(self, users: Iterable[str]) -> list[str]:
        return cast(list[str], (await self._link.request(rq.Online(0, list(users))))["online"])

    async def mute(self, user: str, muted: bool = True) -> None:
        await self._link.request(rq.Mute(0, user, muted))
        others = [each for each in self.muted if each != user]
        self._link.welcome["muted"] = [*others, user] if muted else others

    async def block(self, user: str, blocked: bool = True) -> None:
        """Keep a user, given by id or registered name, away from you."""
        await self._link.request(Block(0, user, blocked))

    async def blocks(self) -> list[User]:
        return cast(list[User], (await self._link.request(ListBlocks(0)))["users"])

    async def report(
        self, user: str, reason: ReportReason, *, table: str | None = None, text: str | None = None
    ) -> None:
        """Report a user to the moderators. With a table's id, its chat and match are attached."""
        await self._link.request(Report(0, user, reason, table, text))

    async def acknowledge(self, sanction: str) -> None:
        """Confirm that the user has read a warning, or the reason for a rename."""
        await self._link.request(Acknowledge(0, sanction))

    def pushes(self, *types: str, table: Table | None = None) -> Feed[Message]:
        """A feed of future pushes, optionally limited to some types or to one table.

        The SDK adds `{type: "link", connected}` when the socket is lost and when it is back.
        """
        return self._feeds.open(types, **({"table": table.id} if table else {}))

    async def lobby(self) -> Feed[LobbyFeed]:
        """The lobby now and whenever it changes, until `leave_lobby`."""
        return await self._feeds.follow(rq.Lobby(0), "lobby")

    async def leave_lobby(self) -> None:
        await self._feeds.unfollow(rq.Lobby(0, follow=False), "lobby")

    async def tv(self, game: str) -> Feed[Featured]:
        """Which match the game's TV channel shows, now and when it moves on, until `leave_tv`."""
        return await self._feeds.follow(rq.Tv(0, game), "tv", game=game)

    async def leave_tv(self, game: str) -> None:
        await self._feeds.unfollow(rq.Tv(0, game, follow=False), "tv", game=game)

    def _locate(self, table: str | None) -> tuple[str, str | None]:
        if table is not None and "/" not in table:
            return table, self.address.invite if table == self.address.table else None
        address = self.address if table is None else Address.parse(table)
        if address.table is None:
            raise errors.BadAddress(f"{table or address.http} names no table: expected /t/ID")
        return address.table, address.invite

    def _receive(self, push: Message) -> None:
        if push["type"] in ("user", "moderation"):
            self._link.welcome["user"] = push["user"]
        if push["type"] == "moderation":
            self._link.welcome["sanctions"] = push["sanctions"]
        if push["type"] == "matched" and "tournament" in push:
            self.tournaments._seated(push["tournament"], push["table"])
        if self._watchlist.receive(push):
            if self._ticket and self._ticket.open:
                self._tell_ticket(self._ticket, push)
            self._feeds.receive(push)

    def _tell_ticket(self, ticket: Ticket, push: Message) -> None:
        kind = push["type"]
        if kind in ("snapshot", "patch"):
            if (table := self.tables.get(push["table"])) and table.seq:
                ticket._changed(table)
        elif kind in ("ticket", "ticket_ended"):
            ticket._heard(push)
        elif kind == "matched" and "tournament" not in push:
            ticket._matched(push["table"])
        elif kind == "matched":
            if ticket.table_id is None and (table := self.tournaments._take_table()):
                ticket._take(table)
        elif kind == "requeued" and push["table"] == ticket.table_id:
            ticket._matched(None)

    def _resume(self) -> None:
        self.api.token = self.token
        self._watchlist.resume()
        self._feeds.resume()
        unknown = [table for table in self.unfinished if table not in self._watchlist.known]
        if self._ticket and self._ticket.open:
            self._ticket._resumed(unknown, self._watchlist)
        else:
            self.party._resumed(unknown)
            self._watchlist.known = {*self.unfinished, *self.tables}

    def _end(self, error: errors.WyrmhallError) -> None:
        self._watchlist.end(error)
        self._feeds.end(error)
        if self._ticket is not None:
            self._ticket._settle(error)


connect = Client
