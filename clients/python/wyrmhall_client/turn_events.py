"""Gathers the events that a bot is given at each turn."""

from typing import Any

from wyrmhall_client import errors
from wyrmhall_client.link import Link
from wyrmhall_protocol.topics.turns import RECAP_ENTRIES, Recap

Event = dict[str, Any]

_UNDONE = "table.undone"


class TurnEvents:
    """Patches usually have them all. After a gap or an undo, the server is asked."""

    def __init__(self, link: Link, table: str, since: int) -> None:
        self._link = link
        self._table = table
        self._since = self._heard_until = since
        self._heard: list[Event] = []
        self._has_gap = False

    def hear_patch(self, seq: int, events: list[Event]) -> None:
        self._has_gap |= seq != self._heard_until + 1
        self._heard_until = seq
        self._heard += events

    async def take(self, until: int) -> tuple[list[Event], bool]:
        """The events up to the entry `until` that have not been taken, and whether that is all."""
        since, events = self._since, self._heard
        complete = not self._has_gap and self._heard_until == until
        self._since = self._heard_until = until
        self._heard, self._has_gap = [], False
        if not complete or any(event["kind"] == _UNDONE for event in events):
            recapped = await self._recap(since, until)
            complete = recapped is not None
            events = events if recapped is None else recapped
        return [event for event in events if _concerns_the_game(event["kind"])], complete

    async def _recap(self, since: int, until: int) -> list[Event] | None:
        if "recap" not in self._link.welcome["server"]["features"]:
            return None
        try:
            return await recap(self._link, Recap(0, self._table, since, until, skip_undone=True))
        except errors.Refused:
            return None


async def recap(link: Link, request: Recap) -> list[Event]:
    """Every page of it."""
    events: list[Event] = []
    while True:
        page = await link.request(request)
        events += page["events"]
        if page["until"] - page["since"] < RECAP_ENTRIES:
            return events
        request = Recap(0, request.table, page["until"], request.until, request.skip_undone)


def _concerns_the_game(kind: str) -> bool:
    return kind == _UNDONE or not kind.startswith("table.")
