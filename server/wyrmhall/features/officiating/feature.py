"""Declares an organiser's requests at a table, and checks who sends them."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.officiating.organisers import Organisers
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Reply, Session
from wyrmhall.settings import Settings
from wyrmhall.tables.orders import GetSnapshot, OrganiserEnd, OrganiserPause
from wyrmhall.tables.router import Router
from wyrmhall_protocol.documents import Public
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.limits import MAX_INTEGER
from wyrmhall_protocol.topics.officiating import EndTable, GetTableRole, TableRole
from wyrmhall_protocol.topics.play import Pause

RATED_ENDS_PER_DAY = 5


class EndLog(Protocol):
    """The moderators' record of the rated games that organisers end."""

    def logging_an_organisers_end(
        self, user: str, table: str
    ) -> AbstractAsyncContextManager[None]: ...

    async def has_organisers_end(self, user: str, table: str) -> bool: ...


class OfficiatingFeature:
    def __init__(
        self,
        settings: Settings,
        cluster: Cluster,
        router: Router,
        organisers: Organisers,
        log: EndLog,
    ) -> None:
        self._router = router
        self._organisers = organisers
        self._log = log
        self._rated_ends = RateLimit(
            cluster, settings, "rated_ends", RATED_ENDS_PER_DAY, DAY_MS, "rated games ended a day"
        )

    def declare(self) -> Feature:
        return Feature(
            requests={GetTableRole: self._role, EndTable: self._end},
            guards=[(Pause, self._pausing)],
        )

    async def _role(self, session: Session, request: GetTableRole) -> TableRole:
        organisers = await self._organisers.of(await self._public(request.table))
        user = session.me["id"]
        return TableRole(organiser=user in organisers, heard=organisers.get(user, False))

    @asynccontextmanager
    async def _pausing(self, session: Session, request: Pause) -> AsyncIterator[Reply | None]:
        """Answer an organiser's `pause`, and leave anyone else's to the players' rules."""
        watch = session.watching.get(request.table)
        seated = watch is not None and watch.viewpoint.live
        if seated or not await self._organises(session, await self._public(request.table)):
            yield None
        else:
            await self._router.ask(session.me, OrganiserPause(request.table, request.paused))
            yield {}

    async def _end(self, session: Session, request: EndTable) -> None:
        user, public = session.me, await self._public(request.table)
        if not await self._organises(session, public):
            raise Refusal("forbidden", "only an organiser who is not playing here can do that")
        order = OrganiserEnd(request.table)
        if _is_rated_and_begun(public) and not await self._log.has_organisers_end(
            user["id"], order.table
        ):
            # An aborted game is not rated, so this could rescue a friend who is losing.
            async with (
                self._rated_ends.counting(user["id"]),
                self._log.logging_an_organisers_end(user["id"], order.table),
            ):
                await self._router.ask(user, order)
        else:
            await self._router.ask(user, order)

    async def _organises(self, session: Session, public: Public) -> bool:
        return session.me["id"] in await self._organisers.of(public)

    async def _public(self, table: str) -> Public:
        """As spectators see it, and without its events."""
        seen = await self._router.ask(None, GetSnapshot(table, MAX_INTEGER))
        public: Public = seen.snapshot["public"]
        return public


def _is_rated_and_begun(public: Public) -> bool:
    """A delayed table is shown as waiting until its deal is."""
    return "rated" in public and (public["status"] == "playing" or "shown_at" in public)
