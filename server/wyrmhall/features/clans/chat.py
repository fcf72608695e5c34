"""Declares a clan's chat, and handles its requests."""

from collections.abc import Awaitable, Callable
from functools import partial

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.clans.lines import Draft, Lines, as_said, find_line
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer
from wyrmhall.text import clean_line
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.clans import (
    ClanChat,
    ClanChatDelete,
    ClanChatHistory,
    ClanChatPage,
    ClanChatStored,
)


class ClanChatFeature:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        cluster: Cluster,
        lines: Lines,
        require_voice: Callable[[str], Awaitable[None]],
    ) -> None:
        self._store = store
        self._cluster = cluster
        self._lines = lines
        self._require_voice = require_voice
        # It has the name of the tables' limit, so the two share a count.
        self._rate = RateLimit(
            cluster, settings, "chat", settings.chat_per_minute, MINUTE_MS, "lines a minute"
        )

    def declare(self) -> Feature:
        return Feature(
            requests={
                ClanChat: self._chat,
                ClanChatHistory: self._history,
                ClanChatDelete: self._delete,
            },
            timers=[RepeatingTimer("clans.forget_chat", HOUR_MS, self._expire)],
        )

    async def _chat(self, session: Session, request: ClanChat) -> ClanChatStored:
        draft = Draft(request.clan, session.me["id"], clean_line(request.text, "text"), request.key)
        try:
            await self._rate.spend(draft.author)
            await self._require_voice(draft.author)
            if not self._cluster.connected():
                raise unavailable("redis", "this node cannot reach the others; try again")
            # A resent line is told again, as the first attempt may have failed before it was.
            return await self._store.write(partial(self._lines.add, draft=draft))
        except Refusal as refusal:
            # A line that was stored is never refused when it is sent again.
            if refusal.code == "unavailable" or (earlier := await self._earlier(draft)) is None:
                raise
            return earlier

    async def _earlier(self, draft: Draft) -> ClanChatStored | None:
        if (row := await self._store.read(partial(find_line, draft=draft))) is None:
            return None
        said = await self._store.read(partial(as_said, clan=draft.clan, rows=[row]))
        return {"line": said[0]} if said and not row.deleted else {}

    async def _history(self, session: Session, request: ClanChatHistory) -> ClanChatPage:
        clan, user = request.clan, session.me["id"]
        return await self._store.read(lambda c: self._lines.page(c, clan, user, request.before))

    async def _delete(self, session: Session, request: ClanChatDelete) -> None:
        clan, user = request.clan, session.me["id"]
        await self._store.write(lambda c: self._lines.delete_as(c, clan, user, request.line))

    async def _expire(self) -> None:
        while await self._store.write(self._lines.expire_some):
            pass
