"""A caster's desk, and the overlay that it drives."""

from collections.abc import AsyncGenerator
from typing import cast

from wyrmhall_client.address import Address
from wyrmhall_client.api import Api
from wyrmhall_client.link import Link, Message
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics import desk


class Desk:
    """`Client.desk`. Each method returns the desk as it then is."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def get(self) -> desk.Desk:
        return await self._ask(desk.GetDesk(0))

    async def show(self, table: str | None = None, *, tournament: str | None = None) -> desk.Desk:
        """Show a table, with its tournament if it has one. With no table, show a holding card."""
        return await self._ask(desk.DeskShow(0, tournament, table))

    async def seek(self, table: str, seq: int | None = None, by: int = 0) -> desk.Desk:
        """Hold the table that is shown `by` steps from an entry, or with no `seq` follow it."""
        return await self._ask(desk.DeskSeek(0, table, seq, by))

    async def set(
        self,
        *,
        hands: bool | None = None,
        names: bool | None = None,
        score: bool | None = None,
        standings: bool | None = None,
    ) -> desk.Desk:
        return await self._ask(desk.DeskSet(0, hands, names, score, standings))

    async def revoke(self) -> desk.Desk:
        """Replace the overlay's key, and end the streams that use it."""
        return await self._ask(desk.DeskRevoke(0, (await self.get())["key"]))

    async def _ask(self, request: Request) -> desk.Desk:
        return cast(desk.Desk, await self._link.request(request))


def overlay_link(address: str | Address, key: str) -> str:
    """The page for streaming software."""
    return f"{Address.parse(address).http}/overlay#{key}"


def overlay_stream(address: str | Address, key: str) -> AsyncGenerator[Message, None]:
    """What a desk shows. It reconnects by itself, and raises `Unauthorized` once it is revoked."""
    return Api(address, key).events(desk.GET_OVERLAY_STREAM.path)
