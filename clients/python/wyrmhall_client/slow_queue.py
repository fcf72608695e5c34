"""The queue for games over days. A match comes as an inbox item of the kind `matched`."""

import secrets
from typing import Any, cast

from wyrmhall_client.link import Link
from wyrmhall_protocol.topics import matchmaking as rq
from wyrmhall_protocol.topics.matchmaking import Days, QueuedSlow, SlowTicket


class SlowQueue:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def enter(
        self,
        game: str,
        seats: int = 2,
        *,
        days: Days,
        options: dict[str, Any] | None = None,
        allow_bots: bool = False,
        alone: bool = False,
    ) -> QueuedSlow:
        """Gives `ticket`, or `table` if the request was resent and had been matched by then."""
        key = secrets.token_hex(16)
        request = rq.QueueSlow(0, game, seats, days, options, allow_bots, alone, key)
        reply = await self._link.request(request)
        return cast(
            QueuedSlow, {name: reply[name] for name in ("ticket", "table") if name in reply}
        )

    async def tickets(self) -> list[SlowTicket]:
        """Your own and your party's, oldest first."""
        return cast(list[SlowTicket], (await self._link.request(rq.ListSlowTickets(0)))["tickets"])

    async def cancel(self, ticket: str) -> str | None:
        """If the ticket was matched first, this returns the table's id."""
        return cast(str | None, (await self._link.request(rq.UnqueueSlow(0, ticket))).get("table"))
