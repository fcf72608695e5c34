"""`Client.clans`. A `clan` is an id or a link, and a `user` is an id or a registered name."""

import secrets
from typing import Literal, cast

from wyrmhall_client.address import clan_id
from wyrmhall_client.feeds import Feed, Feeds
from wyrmhall_client.link import Link
from wyrmhall_protocol.topics import clans as topic
from wyrmhall_protocol.topics.moderation import ClanReport, ReportReason


class Clans:
    def __init__(self, link: Link, feeds: Feeds) -> None:
        self._link = link
        self._feeds = feeds

    async def create(
        self, name: str, *, description: str = "", emblem: str | None = None, open: bool = True
    ) -> str:
        """Found a clan, and return its id."""
        reply = await self._link.request(topic.ClanCreate(0, name, description, emblem, open))
        return str(reply["clan"])

    async def edit(
        self,
        clan: str,
        *,
        name: str | None = None,
        description: str | None = None,
        emblem: str | None = None,
        open: bool | None = None,
    ) -> None:
        await self._link.request(topic.ClanEdit(0, clan_id(clan), name, description, emblem, open))

    async def close(self, clan: str) -> None:
        await self._link.request(topic.ClanClose(0, clan_id(clan)))

    async def get(self, clan: str) -> topic.ClanView:
        return cast(topic.ClanView, await self._link.request(topic.GetClan(0, clan_id(clan))))

    async def mine(self) -> topic.OwnClan:
        return cast(topic.OwnClan, await self._link.request(topic.MyClan(0)))

    def changes(self) -> Feed[topic.ClanChanged]:
        """From now on, each change to your clan or to your place in one."""
        return self._feeds.open(["clan_changed"])

    async def join(self, clan: str, message: str = "") -> Literal["member", "requested"]:
        """Join an open clan, or ask the officers of another."""
        reply = await self._link.request(topic.ClanJoin(0, clan_id(clan), message))
        return cast(topic.ClanJoined, reply)["status"]

    async def leave(self, clan: str, *, successor: str | None = None) -> None:
        """Leave, or withdraw your request."""
        await self._link.request(topic.ClanLeave(0, clan_id(clan), successor))

    async def answer(self, clan: str, user: str, accept: bool) -> None:
        await self._link.request(topic.ClanAnswer(0, clan_id(clan), user, accept))

    async def set_role(self, clan: str, user: str, role: topic.ClanRole) -> None:
        """The role `owner` hands the clan over."""
        await self._link.request(topic.ClanSetRole(0, clan_id(clan), user, role))

    async def remove(self, clan: str, user: str) -> None:
        await self._link.request(topic.ClanRemove(0, clan_id(clan), user))

    async def ban(self, clan: str, user: str, banned: bool = True) -> None:
        await self._link.request(topic.ClanBan(0, clan_id(clan), user, banned))

    async def say(self, clan: str, text: str) -> topic.ClanSaid | None:
        """Returns the stored line, unless it has been deleted already."""
        reply = await self._link.request(
            topic.ClanChat(0, clan_id(clan), text, secrets.token_hex(16))
        )
        return cast(topic.ClanSaid | None, reply.get("line"))

    async def history(self, clan: str, *, before: int | None = None) -> topic.ClanChatPage:
        page = await self._link.request(topic.ClanChatHistory(0, clan_id(clan), before))
        return cast(topic.ClanChatPage, page)

    def chat(self) -> Feed[topic.ClanSaid | topic.ClanLineDeleted]:
        """From now on, your clan's lines and deletions. `history` has any that a reconnect lost."""
        return self._feeds.open(["clan_chat", "clan_chat_deleted"])

    async def delete_line(self, clan: str, line: int) -> None:
        await self._link.request(topic.ClanChatDelete(0, clan_id(clan), line))

    async def report(
        self, clan: str, reason: ReportReason, *, line: int | None = None, text: str | None = None
    ) -> None:
        """Report a clan, or a line of its chat, to the moderators."""
        await self._link.request(ClanReport(0, clan_id(clan), reason, line, text))
