"""The tables that a client watches."""

from collections.abc import Collection
from contextlib import suppress
from typing import Literal, cast

from wyrmhall_client import errors
from wyrmhall_client.api import Api
from wyrmhall_client.link import Link, Message
from wyrmhall_client.table import Table
from wyrmhall_protocol import requests as rq
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.pushes import Said
from wyrmhall_protocol.topics.lobby import MyTables

KEPT_FINISHED = 8
"""How many ended tables stay watched, for their chat and rematch offers."""

_ABOUT_A_TABLE = ("snapshot", "patch", "presence", "absence", "standing", "chat", "chat_missed")


class Watchlist:
    def __init__(self, link: Link, api: Api, auto_ready: bool) -> None:
        self._link = link
        self._auto_ready = auto_ready
        self.api = api
        self.tables: dict[str, Table] = {}
        self.known: set[str] = set()
        """The user's tables of which this client has heard. Any other was made in its absence."""

    async def watch(self, table_id: str, view: Literal["spectator", "open"] | None = None) -> Table:
        if (other := self.tables.get(table_id)) and other.view != view:
            if view == "open" and other.seat is not None:
                # It is refused, and must not cost a player the view from their seat.
                await self._link.request(rq.Watch(0, table_id, view=view))
            await self.unwatch(other)
        if view:
            # Set before the snapshot comes, or a reconnect would ask for the seat's view.
            self._table(table_id).view = view
        try:
            await self._link.request(rq.Watch(0, table_id, view=view))
        except errors.Refused:
            if (unseen := self.tables.get(table_id)) and not unseen.seq:
                self._forget(unseen)
            raise
        return await self.first_snapshot(table_id)

    async def unwatch(self, table: Table) -> None:
        # Its id may by now belong to a `Table` of the other view.
        if self.tables.get(table.id, table) is table:
            await self._link.request(rq.Unwatch(0, table.id))
            self._forget(table)

    async def join(
        self, table_id: str, invite: str | None, seat: int | None, team: int | None
    ) -> Table:
        watched = table_id in self.tables
        # Entropy protects a deal only if it is sent after the seed hash has been seen.
        found = self.tables.get(table_id)
        if found is None or found.view:
            found = await self.watch(table_id)
        newcomer = found.seat is None and found.public["status"] == "waiting"
        try:
            reply = await self._link.request(
                rq.Join(0, table_id, invite, found.entropy, seat, team)
            )
        except errors.Refused:
            if not watched:
                self._drop(found)
            raise
        found._entropy_taken |= newcomer
        found.invite = invite or found.invite
        return await self.seated({"table": table_id, **reply})

    async def seated(self, reply: Message) -> Table:
        """The table of a reply that has `table` and `seat`, once it shows that seat."""
        table = self.tables.get(reply["table"])
        if table is None or not table.seq or table.seat != reply.get("seat"):
            table = await self.watch(reply["table"])
        table.invite = reply.get("invite", table.invite)
        return table

    async def first_snapshot(self, table_id: str) -> Table:
        table = self._table(table_id)
        await table.until(lambda table: table.seq)
        return table

    async def find_match(self, unknown: Collection[str], game: str | None = None) -> Table | None:
        """The one of these tables that the live queue made, if any."""
        if not unknown:
            return None
        for listing in (await self._link.request(MyTables(0)))["tables"]:
            # A game over days is not even watched, which would hold back its `your_turn` item.
            live = listing.get("clock", {}).get("turn_ms", 0) < DAY_MS
            if listing["id"] in unknown and live and game in (None, listing["game"]):
                with suppress(errors.Refused):
                    table = await self.watch(listing["id"])
                    if "creator" not in table.public and "tournament" not in table.public:
                        return table
        return None

    def receive(self, push: Message) -> bool:
        """Give a push to its table. Returns false for a line of chat that was heard before."""
        kind = push["type"]
        if kind in ("snapshot", "matched"):
            self._table(push["table"])
        if kind not in _ABOUT_A_TABLE or not (table := self.tables.get(push["table"])):
            return True
        if kind == "chat":
            return table.chat_log._hear(cast(Said, push))
        if kind == "chat_missed":
            table.chat_log._catch_up()
        else:
            table._receive(push)
        return True

    def resume(self) -> None:
        for table in self.tables.values():
            table._watch_again()

    def end(self, error: errors.WyrmhallError) -> None:
        for table in self.tables.values():
            table._end(error)

    def _table(self, table_id: str) -> Table:
        if table_id not in self.tables:
            ended = [table for table in self.tables.values() if table.over]
            for table in ended[:-KEPT_FINISHED]:
                self._drop(table)
            self.tables[table_id] = Table(table_id, self._link, self.api, self._auto_ready)
            self.known.add(table_id)
            if self._link.error is not None:
                self.tables[table_id]._end(self._link.error)
        return self.tables[table_id]

    def _drop(self, table: Table) -> None:
        self._link.tell(rq.Unwatch(0, table.id))
        self._forget(table)

    def _forget(self, table: Table) -> None:
        self.tables.pop(table.id, None)
        if table.over:
            self.known.discard(table.id)
        table._end(errors.Closed(f"this client no longer watches table {table.id}"))
