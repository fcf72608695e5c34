"""A place in the queue, kept through lost sockets and failed ready checks."""

import asyncio
import copy
from collections.abc import Generator
from typing import Any

from wyrmhall_client import errors
from wyrmhall_client.link import Link, Message
from wyrmhall_client.table import Table
from wyrmhall_client.watchlist import Watchlist
from wyrmhall_protocol import requests as rq

REQUEUE_GRACE = 3.0
"""Seconds to wait for `requeued` before queueing again. A new ticket would lose its place."""

_ENDINGS = {
    "cancelled": "the ticket was cancelled on another connection",
    "playing": "the ticket ended, because you started another game",
    "party": "the ticket ended, because the party changed or one of it was not ready",
}


class Ticket:
    """Awaiting it gives the table, once every player has passed the ready check."""

    def __init__(self, link: Link, request: rq.Queue) -> None:
        self.table_id: str | None = None
        """The table whose ready check is under way."""
        self.wait_ms = 0
        """How long missed ready checks keep it from being matched, from when it was last sent."""
        self._id: str | None = None
        self._link = link
        self._request = request
        self._sent: asyncio.Future[Any] | None = None
        self._recovery: asyncio.Task[None] | None = None
        self._outcome: Table | errors.WyrmhallError | None = None
        self._settled = asyncio.Event()

    @property
    def open(self) -> bool:
        return self._outcome is None

    def __await__(self) -> Generator[Any, None, Table]:
        return self._table().__await__()

    async def _table(self) -> Table:
        await self._settled.wait()
        if isinstance(self._outcome, Table):
            return self._outcome
        assert self._outcome is not None
        raise self._outcome

    # Only `Client` calls the methods below.

    async def _send(self) -> None:
        self.table_id = None
        self._sent = self._link.request(copy.copy(self._request))
        try:
            self.wait_ms = (await self._sent).get("wait_ms", 0)
        except errors.WyrmhallError as error:
            self._settle(error)

    def _matched(self, table_id: str | None) -> None:
        self._stop_sending()
        self.table_id = table_id

    def _take(self, table: Table) -> None:
        """Give up the place in the queue for a tournament's table."""
        if self._sent is not None:
            self._id = None
            self._link.tell(rq.Unqueue(0))
        self._matched(table.id)
        if table.seq:
            self._changed(table)

    def _heard(self, push: Message) -> None:
        if push["type"] == "ticket":
            self._id = push["ticket"]["id"]
        elif push["ticket"] == self._id and push["reason"] in _ENDINGS and self._is_entered():
            self._settle(errors.Closed(_ENDINGS[push["reason"]]))

    def _is_entered(self) -> bool:
        """Until `queue` is answered, news of an end is about an earlier ticket."""
        return self._sent is not None and self._sent.done()

    def _changed(self, table: Table) -> None:
        if table.id != self.table_id or table.public["status"] == "waiting":
            return
        if table.public["status"] != "aborted" or table._resigned:
            self._settle(table)
        else:
            self._stop_sending()
            self._recovery = self._link.spawn(self._queue_after(REQUEUE_GRACE))

    def _resumed(self, unknown: list[str], watchlist: Watchlist) -> None:
        """After reconnecting, queue again, unless one of the `unknown` tables is the match."""
        if self.table_id is None:
            self._stop_sending()
            self._recovery = self._link.spawn(self._recover(unknown, watchlist))

    async def _queue_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        await self._send()

    async def _recover(self, unknown: list[str], watchlist: Watchlist) -> None:
        try:
            table = await watchlist.find_match(unknown, self._request.game)
        except errors.WyrmhallError:
            table = None
        if table is None:
            await self._send()
        else:
            self.table_id, self._recovery = table.id, None
            self._changed(table)

    def _stop_sending(self) -> None:
        # A `queue` that was resent after the match would lead to a second table.
        if self._sent is not None and not self._sent.done():
            self._sent.set_result({})
        if self._recovery is not None:
            self._recovery.cancel()
            self._recovery = None

    def _settle(self, outcome: Table | errors.WyrmhallError) -> None:
        if self._outcome is None:
            self._outcome = outcome
            self._settled.set()
            self._stop_sending()
