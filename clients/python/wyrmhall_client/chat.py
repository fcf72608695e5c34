"""A table's chat as one user may read it."""

import asyncio
import secrets
from typing import Literal
from weakref import WeakSet

from wyrmhall_client import errors
from wyrmhall_client.feeds import Feed
from wyrmhall_client.link import Link, log
from wyrmhall_protocol.topics.chat import Chat, ChatHistory, RoomName, Said

KEPT_LINES = 5_000
"""More than a server keeps for one reader."""


class ChatLog:
    """It asks for the stored lines after each snapshot, so it catches up by itself."""

    def __init__(self, table_id: str, link: Link) -> None:
        self.lines: list[Said] = []
        """In the table's order. The list is replaced, never mutated."""
        self._table, self._link = table_id, link
        self._feeds: WeakSet[Feed[Said]] = WeakSet()
        self._seat: int | None = None
        self._organising = False
        self._loaded = False
        """Whether this seat's history has come, so that any further line in it was missed."""
        self._pushed: dict[int, None] = {}
        """The ids of the latest lines that the client's feeds of pushes were given."""
        self._loading: asyncio.Task[None] | None = None

    def follow(self) -> Feed[Said]:
        """The lines so far, and then each other line once, be it stored, missed or new."""
        feed: Feed[Said] = Feed()
        for line in self.lines:
            feed.put(line)
        self._feeds.add(feed)
        return feed

    async def caught_up(self) -> list[Said]:
        """Wait for the stored lines that have been asked for, and return `lines`."""
        while self._loading is not None and not self._loading.done():
            await asyncio.wait([self._loading])
        return self.lines

    def refresh(self) -> None:
        """Read the stored lines again, as after muting or unmuting someone."""
        self._loaded = False
        self._catch_up()

    async def say(self, text: str, room: RoomName | None = None) -> None:
        request = Chat(0, self._table, text)
        # An older server must refuse a line for the team, and not pass it to every player.
        if self._is_stored() or room == "team":
            request.room, request.key = room, secrets.token_hex(16)
        reply = await self._link.request(request)
        # Its push may have been lost with a socket.
        if "line" in reply:
            self._link.on_push(reply["line"])

    def _is_stored(self) -> bool:
        """A server of release 0.1.0 stores no chat, and refuses a `key` or a `room`."""
        return "chat_history" in self._link.welcome.get("server", {}).get("features", ())

    def _catch_up(self) -> None:
        if self._loading is not None:
            self._loading.cancel()
        if self._is_stored():
            self._loading = self._link.spawn(self._load())

    async def _load(self) -> None:
        held = _ids(self.lines)
        try:
            stored = await self._read(None)
            if self._organising and self._seat is None:
                stored += await self._read("players")
        except errors.WyrmhallError as error:
            log.info("could not read the chat of table %r: %s", self._table, error)
            return
        known, replaced = _ids(self.lines), held | _ids(stored)
        self._keep([*stored, *(line for line in self.lines if line.get("id") not in replaced)])
        for line in (line for line in stored if line["id"] not in known):
            self._tell(line)
            if self._loaded:
                self._link.on_push(dict(line))
        self._loaded = True

    async def _read(self, room: Literal["players"] | None) -> list[Said]:
        stored, before = list[Said](), None
        while True:
            page = await self._link.request(ChatHistory(0, self._table, before, room))
            stored[:0] = page["lines"]
            if (before := page.get("next")) is None:
                return stored

    def _keep(self, lines: list[Said]) -> None:
        # An id is close to its line's time, which therefore places a line that has none.
        self.lines = sorted(lines, key=lambda line: line.get("id", line["time"]))[-KEPT_LINES:]

    def _tell(self, line: Said) -> None:
        for feed in self._feeds:
            feed.put(line)

    # Only `Client` and `Table` call the methods below.

    def _hear(self, line: Said) -> bool:
        """Take a push. Returns false if it has been pushed before."""
        line_id = line.get("id")
        if line_id in self._pushed:
            return False
        if line_id is not None:
            self._pushed[line_id] = None
            if len(self._pushed) > KEPT_LINES:
                del self._pushed[next(iter(self._pushed))]
        if line_id not in _ids(self.lines):
            self._keep([*self.lines, line])
            self._tell(line)
        return True

    def _follow_players(self, organising: bool) -> None:
        if organising != self._organising:
            self._organising = organising
            self.refresh()

    def _saw_snapshot(self, seat: int | None) -> None:
        if seat != self._seat:
            self._seat, self._loaded = seat, False
        self._catch_up()

    def _end(self, error: Exception) -> None:
        for feed in self._feeds:
            feed.end(None if type(error) is errors.Closed else error)


def _ids(lines: list[Said]) -> set[int]:
    return {line["id"] for line in lines if "id" in line}
