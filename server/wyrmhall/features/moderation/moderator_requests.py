"""A moderator's requests on the socket."""

from dataclasses import dataclass

from wyrmhall.features.moderation.authority import Authority, authority_of
from wyrmhall.features.moderation.desk import Desk
from wyrmhall.features.moderation.order import Order, clean_reason
from wyrmhall.gateway.http.responses import integer
from wyrmhall.gateway.socket.session import Handler, Reply, Session
from wyrmhall.store.store import Store
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics import moderation


@dataclass(frozen=True, slots=True)
class ModeratorRequests:
    store: Store
    desk: Desk

    def handlers(self) -> dict[type[Request], Handler]:
        return {
            moderation.ModReports: self._reports,
            moderation.ModReport: self._report,
            moderation.ModSearch: self._search,
            moderation.ModUser: self._user,
            moderation.ModTables: self._tables,
            moderation.ModLog: self._log,
            moderation.ModAct: self._act,
        }

    async def _require_moderator(self, session: Session) -> Authority:
        user = session.me["id"]
        return await self.store.read(lambda connection: authority_of(connection, user))

    async def _reports(self, session: Session, request: moderation.ModReports) -> Reply:
        reader = await self._require_moderator(session)
        return await self.desk.reports(reader, request.status, integer(request.after, "after"))

    async def _report(self, session: Session, request: moderation.ModReport) -> Reply:
        return await self.desk.evidence(await self._require_moderator(session), request.report)

    async def _search(self, session: Session, request: moderation.ModSearch) -> Reply:
        await self._require_moderator(session)
        return await self.desk.search(request.text)

    async def _user(self, session: Session, request: moderation.ModUser) -> Reply:
        return await self.desk.record(await self._require_moderator(session), request.user)

    async def _tables(self, session: Session, request: moderation.ModTables) -> Reply:
        await self._require_moderator(session)
        return await self.desk.tables(integer(request.after, "after"))

    async def _log(self, session: Session, request: moderation.ModLog) -> Reply:
        reader = await self._require_moderator(session)
        return await self.desk.log(reader, request.user, integer(request.after, "after"))

    async def _act(self, session: Session, request: moderation.ModAct) -> Reply:
        by, reason = await self._require_moderator(session), clean_reason(request.reason)
        return await self.desk.act(
            Order(by, request.action, request.target, reason, request.duration_ms, request.name)
        )
