"""Declares turns: the inbox items of absent players, and the recap for one who comes back."""

from dataclasses import dataclass

from sqlalchemy import Connection

from wyrmhall.features.turns.items import IndexedTable
from wyrmhall.features.turns.notices import WARNING_TIMER, TurnNotices
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.presence import PresenceTracker
from wyrmhall.health.uptime import Uptime
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer
from wyrmhall.tables.events import TurnsChanged
from wyrmhall.tables.orders import GetRecap, GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.turns import Recap, RecapPage


@dataclass(frozen=True, slots=True)
class TurnsFeature:
    store: Store
    uptime: Uptime
    router: Router
    presence: PresenceTracker
    notices: TurnNotices

    def declare(self) -> Feature:
        return Feature(
            requests={Recap: self._recap},
            events=[EventHandler("turns.notify", TurnsChanged, self._turns_changed)],
            timers=[Timer(WARNING_TIMER, self._warning_due)],
        )

    async def _recap(self, session: Session, request: Recap) -> RecapPage:
        if self.router.is_run_by_first_release(request.table):
            raise Refusal("not_found", "this table has no recap until its node has been upgraded")
        order = GetRecap(request.table, request.since, request.until, request.skip_undone)
        page = await self.router.ask(session.me, order)
        return RecapPage(since=page.since, until=page.until, events=page.events)

    async def _turns_changed(self, event: TurnsChanged) -> Effect:
        absent = set(event.ended_for)
        if absent:
            absent.difference_update((await self.presence.attendance(event.table)).seats)

        def effect(connection: Connection) -> None:
            self.notices.update(connection, event.table, ended_without=absent)

        return effect

    async def _warning_due(self, table: str) -> Effect:
        """A sleeping table stays asleep. Only the hall's downtime can have moved its deadlines."""
        indexed = await self.store.read(lambda connection: IndexedTable.read(connection, table))
        if indexed.awake:
            # A fault may have left it without a node. Loading it then corrects its index.
            await self.router.ask(None, GetSnapshot(table))
        times = {turn.timed_at for turn in indexed.turns}
        downtime = {at: await self.uptime.downtime_since(at) for at in times}
        return lambda connection: self.notices.update(connection, table, downtime=downtime)
