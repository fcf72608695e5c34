"""Declares hatching, raising, the team and the rewards of battles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from wyrmhall.features.eyrie import growing, hatching, keeping, rewards
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Handler, Session
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics import eyrie as topic

R = TypeVar("R", bound=Request)


@dataclass(frozen=True, slots=True)
class EyrieFeature:
    deeds: DeedRunner

    def declare(self) -> Feature:
        return Feature(
            requests={
                topic.GetEyrie: self._get,
                topic.Hatch: self._handler(hatching.hatch),
                topic.Feed: self._handler(growing.feed),
                topic.Train: self._handler(growing.train),
                topic.NameDragon: self._handler(keeping.rename),
                topic.FavourDragon: self._handler(keeping.favour),
                topic.ReleaseDragon: self._handler(keeping.release),
                topic.SetTeam: self._handler(keeping.set_team),
            },
            events=[EventHandler("eyrie.reward", TableClosed, self._reward, rewards.is_rewarded)],
            capabilities=["eyrie_open"],
        )

    async def _get(self, session: Session, request: topic.GetEyrie) -> topic.Eyrie:
        return await self.deeds.eyrie(session.me["id"])

    async def _reward(self, closed: TableClosed) -> Effect:
        return partial(rewards.reward_players, self.deeds, closed)

    def _handler(self, rule: Callable[[Deed, R], topic.DeedOutcome | None]) -> Handler:
        async def handle(session: Session, request: R) -> topic.EyrieAfter:
            return await self.deeds.do(session.me["id"], request, lambda deed: rule(deed, request))

        return handle
