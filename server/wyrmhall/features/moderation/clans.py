"""Renames, clears and closes clans, and deletes lines of their chat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from sqlalchemy import Connection, Row

from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.order import Order
from wyrmhall.gateway.http.responses import integer
from wyrmhall.store.store import Store
from wyrmhall.users.clans import badges_of
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import Acted


class ClanPowers(Protocol):
    """What the clans feature does for moderation."""

    def answerable(self, connection: Connection, clan: str, line: int | None) -> str: ...

    def transcript(
        self, connection: Connection, clan: str, reporter: str, line: int | None
    ) -> Sequence[Row[Any]]: ...

    def take_turn(self, connection: Connection) -> None: ...

    def rename(self, connection: Connection, clan: str, name: str | None) -> None: ...

    def clear(self, connection: Connection, clan: str) -> None: ...

    def close(self, connection: Connection, clan: str) -> None: ...

    def delete_line(self, connection: Connection, clan: str, line: int) -> None: ...


@dataclass(frozen=True, slots=True)
class ClanActions:
    store: Store
    log: ModerationLog
    powers: ClanPowers

    async def rename(self, order: Order) -> Acted:
        return await self._act(order, lambda c, clan: self.powers.rename(c, clan, order.name))

    async def clear(self, order: Order) -> Acted:
        return await self._act(order, self.powers.clear)

    async def close(self, order: Order) -> Acted:
        return await self._act(order, self.powers.close)

    async def delete_line(self, order: Order) -> Acted:
        if (line := integer(order.target.partition(":")[2] or None, "line")) is None:
            raise Refusal("bad_request", "name the line as CLAN:LINE")
        return await self._act(order, lambda c, clan: self.powers.delete_line(c, clan, line), line)

    async def _act(
        self, order: Order, change: Callable[[Connection, str], None], line: int | None = None
    ) -> Acted:
        """It is logged against the clan's owner or the line's author, with the clan's name then."""
        clan = order.target if line is None else order.target.partition(":")[0]

        def job(connection: Connection) -> Acted:
            self.powers.take_turn(connection)
            user = self.powers.answerable(connection, clan, line)
            order.by.require_reach(connection, user)
            before = badges_of(connection, [clan])[clan]
            self.log.add(connection, order, user, clan=clan, detail=before["name"])
            change(connection, clan)
            return {"clan": badges_of(connection, [clan]).get(clan, before)}

        return await self.store.write(job)
