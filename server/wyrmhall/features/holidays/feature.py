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
from wyrmhall.store.scheduler import Work
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import SetHoliday
from wyrmhall.tables.refreshing import ask_all
from wyrmhall.tables.router import Router
from wyrmhall.users.inbox import Inbox, ItemAdded
from wyrmhall_protocol import fields
from wyrmhall_protocol.topics import holidays as topic

_MOST_TABLES = 1_000


class HolidaySet(Struct):
    """A stored event. Its handler reads the holiday afresh, since a later event may overtake."""

    user: str


@dataclass(frozen=True, slots=True)
class HolidaysFeature:
    settings: Settings
    clock: Clock
    store: Store
    events: Events
    online: OnlineUsers
    router: Router
    listings: Listings
    inbox: Inbox

    def declare(self) -> Feature:
        return Feature(
            requests={
                topic.GetHoliday: self._get,
                topic.StartHoliday: self._start,
                topic.EndHoliday: self._end,
            },
            events=[
                EventHandler("holidays.set", HolidaySet, self._tell_tables),
                EventHandler(
                    "holidays.turn", ItemAdded, self._cover, lambda each: each.kind == "your_turn"
                ),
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
        self.online.push(
            user, topic.HolidayChanged(type="holiday", holiday=await self._summary(user))
        )
        own = await self.listings.own(user, _MOST_TABLES)
        tables = [
            each["id"] for each in own if "clock" in each and is_slow(fields.Clock(**each["clock"]))
        ]
        for period in (await self._taken(user))[-1:]:
            await self._order(user, period, tables)

    async def _cover(self, added: ItemAdded) -> None:
        """A game that began during a holiday hears of it when it first waits for the player."""
        period = rows.current(await self._taken(added.user), self.clock.now())
        if period and (item := await self.inbox.find(added.user, added.item)):
            await self._order(added.user, period, [item["table"]])

    async def _order(self, user: str, period: rows.Period, tables: list[str]) -> None:
        orders = [SetHoliday(table, user, period.since, period.until) for table in tables]
        await ask_all(self.router, None, orders)

    async def _taken(self, user: str) -> list[rows.Period]:
        now = self.clock.now()
        return await self.store.read(lambda connection: rows.last_year(connection, user, now))

    async def _summary(self, user: str) -> topic.Holiday:
        return rows.summary(await self._taken(user), self.clock.now(), self.settings.holiday_days)
