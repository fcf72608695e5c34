"""Challenges in the terminal: their terms in words, and what became of one."""

from collections.abc import Callable

from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.casters import cast_terms
from wyrmhall_client.terminal.text import clock_face, count, words
from wyrmhall_protocol.api import GameInfo
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.inbox import Item


async def is_open_challenge(client: Client, table: Table) -> bool:
    if table.public["status"] != "waiting" or "challenge" not in client.server["features"]:
        return False
    return any(each["id"] == table.id for each in await client.challenges.open())


def terms(listing: Listing, game: GameInfo) -> str:
    """Like "2 seats, rated, 3 days a turn", with any options that are not the usual ones."""
    told = [count(listing["size"], "seat"), "rated" if "rated" in listing else "casual"]
    if (clock := listing.get("clock")) is None:
        told.append("no clock")
    else:
        days, rest = divmod(clock["turn_ms"], DAY_MS)
        turn = count(days, "day") if days and not rest else clock_face(clock["turn_ms"])
        bank = f" and {clock_face(clock['bank_ms'])} in reserve" if clock["bank_ms"] else ""
        told.append(f"{turn} a turn{bank}")
    if cast := cast_terms(listing):
        told.append(cast)
    usual = game["options"].get("properties", {})
    for name, value in listing["options"].items():
        if value != usual.get(name, {}).get("default"):
            told.append(f"{words(name)}: {value}")
    return ", ".join(told)


class Answers:
    """Says who has declined a challenge, and why, to someone at its table."""

    def __init__(self, client: Client, table: Table, say: Callable[[str, str], None]) -> None:
        self._client, self._table, self._say = client, table, say
        self._shown: set[str] = set()

    async def follow(self) -> None:
        async for item in self._client.inbox.follow():
            await self._show(item)

    async def catch_up(self) -> None:
        """A table's end can overtake the item that explains it."""
        if self._table.public["status"] == "aborted":
            for item in await self._client.inbox.items():
                await self._show(item)

    async def _show(self, item: Item) -> None:
        if item.get("challenge") != self._table.id or item["id"] in self._shown or item["read"]:
            return
        self._shown.add(item["id"])
        if item["kind"] == "challenge_ended":
            self._say(item["text"], "yellow")
        await self._client.inbox.mark_read([item["id"]])
