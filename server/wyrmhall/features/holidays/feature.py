"""Declares holidays, and takes each change of one to the user's tables."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct
from sqlalchemy import Connection

from wyrmhall.clock import Clock
from wyrmhall.features.holidays import rows
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.match.clocks import is_slow
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler, Events
from wyrmhall.store.scheduler import Effect, Work
from wyrmhall.store.store import Store
from wyrmhall.tables.events import TurnsChanged
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import RefreshNames, SetHoliday
from wyrmhall.tables.refreshing import ask_all
from wyrmhall.tables.router import Router
from wyrmhall.users.events import GuestCarried
from wyrmhall_protocol import fields
from wyrmhall_protocol.topics import holidays as topic

_MOST_TABLES = 1_000


class HolidaySet(Struct):
    """A stored event. Its handler reads the holiday afresh, since a later event may overtake."""

    user: str


class BegunOnHoliday(Struct):
    """A stored event: a user is on holiday, and this game of theirs may be too new to know."""

    user: str
    table: str


@dataclass(frozen=True, slots=True)
class HolidaysFeature:
    settings: Settings
    clock: Clock
    store: Store
    events: Events
    online: OnlineUsers
    router: Router
    listings: Listings

    def declare(self) -> Feature:
        return Feature(
            requests={
                topic.GetHoliday: self._get,
                topic.StartHoliday: self._start,
                topic.EndHoliday: self._end,
            },
            events=[
                EventHandler("holidays.set", HolidaySet, self._tell_tables),
                EventHandler("holidays.turn", TurnsChanged, self._find_away, lambda e: e.first),
                EventHandler("holidays.begun", BegunOnHoliday, self._cover),
                EventHandler("holidays.carried", GuestCarried, self._carried),
            ],
        )

    async def _get(self, session: Session, request: topic.GetHoliday) -> topic.Holiday:
        return await self._summary(session.me["id"])

    async def _start(self, session: Session, request: topic.StartHoliday) -> topic.Holiday:
        user, now, budget = session.me["id"], self.clock.now(), self.settings.holiday_days
        return await self._change(user, lambda c: rows.start(c, user, request.days, now, budget))

    async def _end(self, session: Session, request: topic.EndHoliday) -> topic.Holiday:
        user, now = session.me["id"], self.clock.now()
        return await self._change(user, lambda connection: rows.end(connection, user, now))

    async def _change(self, user: str, change: Callable[[Connection], bool]) -> topic.Holiday:
        def job(connection: Connection) -> list[Work]:
            return self.events.publish(connection, HolidaySet(user)) if change(connection) else []

        await self.events.deliver(await self.store.write(job))
        return await self._summary(user)

    async def _tell_tables(self, event: HolidaySet) -> None:
        user = event.user
        changed: topic.HolidayChanged = {"type": "holiday", **await self._summary(user)}
        self.online.push(user, changed)
        own = await self.listings.own(user, _MOST_TABLES)
        tables = [
            each["id"] for each in own if "clock" in each and is_slow(fields.Clock(**each["clock"]))
        ]
        for period in (await self._taken(user))[-1:]:
            await self._order(user, period, tables)

    async def _find_away(self, changed: TurnsChanged) -> Effect:
        """The table is waiting for this handler, so it cannot be told yet."""

        def effect(connection: Connection) -> None:
            for user in rows.away_from(connection, changed.table, self.clock.now()):
                self.events.emit(connection, BegunOnHoliday(user, changed.table))

        return effect

    async def _cover(self, begun: BegunOnHoliday) -> None:
        if period := rows.current(await self._taken(begun.user), self.clock.now()):
            await self._order(begun.user, period, [begun.table])

    async def _carried(self, carried: GuestCarried) -> Effect:
        heir, budget = carried.heir, self.settings.holiday_days
        if rows.current(await self._taken(heir), self.clock.now()) is None:
            return None
        # The guest's tables must know the heir before they can hear of their holiday.
        await ask_all(self.router, None, map(RefreshNames, carried.tables))

        def effect(connection: Connection) -> None:
            if rows.merge(connection, heir, self.clock.now(), budget):
                self.events.emit(connection, HolidaySet(heir))

        return effect

    async def _order(self, user: str, period: rows.Period, tables: list[str]) -> None:
        orders = [SetHoliday(table, user, period.since, period.until) for table in tables]
        await ask_all(self.router, None, orders)

    async def _taken(self, user: str) -> list[rows.Period]:
        now = self.clock.now()
        return await self.store.read(lambda connection: rows.last_year(connection, user, now))

    async def _summary(self, user: str) -> topic.Holiday:
        return rows.summary(await self._taken(user), self.clock.now(), self.settings.holiday_days)
