"""Stopping one's slow clocks for some days."""

from typing import cast

from wyrmhall_client.link import Link
from wyrmhall_protocol.topics.holidays import EndHoliday, GetHoliday, Holiday, StartHoliday


class Holidays:
    """`Client.holidays`."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def get(self) -> Holiday:
        return cast(Holiday, await self._link.request(GetHoliday(0)))

    async def start(self, days: int) -> Holiday:
        """Stop your clocks from now, in every game over days that allows it."""
        return cast(Holiday, await self._link.request(StartHoliday(0, days)))

    async def end(self) -> Holiday:
        """Come back early. You keep the days that had not begun."""
        return cast(Holiday, await self._link.request(EndHoliday(0)))
