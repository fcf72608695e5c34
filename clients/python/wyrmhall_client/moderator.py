"""The requests that only a moderator may make."""

from typing import cast

from wyrmhall_client.link import Link
from wyrmhall_protocol.topics import moderation as topic


class Moderator:
    """A moderator's requests, as `Client.moderator`. A page's `next` is the next `after`."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def reports(
        self, status: topic.ReportStatus = "open", *, after: str | None = None
    ) -> topic.ReportPage:
        return cast(topic.ReportPage, await self._link.request(topic.ModReports(0, status, after)))

    async def evidence(self, report: str) -> topic.Evidence:
        return cast(topic.Evidence, await self._link.request(topic.ModReport(0, report)))

    async def search(self, text: str) -> list[topic.FoundUser]:
        found = await self._link.request(topic.ModSearch(0, text))
        return cast(list[topic.FoundUser], found["users"])

    async def record(self, user: str) -> topic.UserRecord:
        return cast(topic.UserRecord, await self._link.request(topic.ModUser(0, user)))

    async def tables(self, *, after: str | None = None) -> topic.TablePage:
        return cast(topic.TablePage, await self._link.request(topic.ModTables(0, after)))

    async def log(self, user: str | None = None, *, after: str | None = None) -> topic.LogPage:
        return cast(topic.LogPage, await self._link.request(topic.ModLog(0, user, after)))

    async def act(
        self,
        action: topic.Action,
        target: str,
        reason: str | None = None,
        *,
        duration_ms: int | None = None,
        name: str | None = None,
    ) -> topic.Acted:
        """`target` is the id of a user, a table or a report, as the action needs."""
        request = topic.ModAct(0, action, target, reason, duration_ms, name)
        return cast(topic.Acted, await self._link.request(request))
