"""Declares the map, the journal and expeditions."""

from dataclasses import dataclass

from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.world import trips
from wyrmhall.features.eyrie.world.documents import describe_journal, describe_map
from wyrmhall.features.eyrie.world.endings import FightLeft
from wyrmhall.features.eyrie.world.fights import Fights
from wyrmhall.features.eyrie.world.shared_map import noting_visits, shared_with
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.events import Events
from wyrmhall.store.store import Store
from wyrmhall_protocol.topics import expeditions as topic
from wyrmhall_protocol.topics.eyrie import DeedOutcome, EyrieAfter


@dataclass(frozen=True, slots=True)
class WorldFeature:
    store: Store
    events: Events
    deeds: DeedRunner
    fights: Fights

    def declare(self) -> Feature:
        return Feature(
            requests={
                topic.GetMap: self._map,
                topic.GetJournal: self._journal,
                topic.Explore: self._explore,
                topic.ExploreChoose: self._choose,
                topic.ExploreLeave: self._leave,
            },
        )

    async def _map(self, session: Session, request: topic.GetMap) -> topic.EyrieMap:
        user = session.me["id"]
        shared = await self.store.read(lambda connection: shared_with(connection, user))
        return describe_map(await self.deeds.master(user), shared)

    async def _journal(self, session: Session, request: topic.GetJournal) -> topic.EyrieJournal:
        return describe_journal(await self.deeds.master(session.me["id"]))

    async def _explore(self, session: Session, request: topic.Explore) -> EyrieAfter:
        def set_out(deed: Deed) -> DeedOutcome:
            shared = shared_with(deed.connection, deed.user)
            return trips.set_out(deed.master, request, shared, deed.random)

        return await self.deeds.do(session.me["id"], request, set_out)

    async def _choose(self, session: Session, request: topic.ExploreChoose) -> EyrieAfter:
        if fighting := await self.fights.begin(session.me, request):
            return fighting
        choose = noting_visits(lambda deed: trips.choose(deed.master, request, deed.random))
        return await self.deeds.do(session.me["id"], request, choose)

    async def _leave(self, session: Session, request: topic.ExploreLeave) -> EyrieAfter:
        def turn_back(deed: Deed) -> DeedOutcome:
            if (trip := deed.master.travels.trip) and trip.table:
                self.events.emit(deed.connection, FightLeft(deed.user, trip.table))
            return trips.turn_back(deed.master, request, deed.random)

        return await self.deeds.do(session.me["id"], request, turn_back)
