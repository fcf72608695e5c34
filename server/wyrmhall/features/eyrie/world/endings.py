"""Ends a wild fight's scene when its table closes, and its table when the master turns back."""

from dataclasses import dataclass

from msgspec import Struct

from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.world import trips
from wyrmhall.features.eyrie.world.fights import DUEL
from wyrmhall.features.eyrie.world.shared_map import noting_visits
from wyrmhall.gateway.feature import Feature
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.play import Resign


class FightLeft(Struct):
    """A stored event: a master has turned back while their dragon was fighting at this table."""

    user: str
    table: str


@dataclass(frozen=True, slots=True)
class FightEndings:
    """Declared even while the Eyrie is off, since a fight that has begun can still end."""

    store: Store
    deeds: DeedRunner
    router: Router

    def declare(self) -> Feature:
        return Feature(
            events=[
                EventHandler("eyrie.wild_fight", TableClosed, self._end_scene, _may_be_wild),
                EventHandler("eyrie.resign", FightLeft, self._resign),
            ]
        )

    async def _end_scene(self, closed: TableClosed) -> Effect:
        [player] = closed.players
        decided = closed.finished and closed.reason != "draw"
        won = (player.rank == 1 and not player.resigned) if decided else None

        def end(deed: Deed) -> None:
            trips.end_fight(deed.master, closed.table, won, deed.random)

        return lambda connection: self.deeds.apply(connection, player.user, noting_visits(end))

    async def _resign(self, left: FightLeft) -> None:
        known = await self.store.read(lambda connection: current_users(connection, [left.user]))
        if left.user not in known:
            return
        try:
            await self.router.ask(known[left.user], Resign(0, left.table))
        except Refusal as refusal:
            # Any other refusal means that the fight has ended already.
            if refusal.code == "unavailable":
                raise


def _may_be_wild(closed: TableClosed) -> bool:
    is_duel = closed.game == DUEL.game and DUEL.options.items() <= closed.options.items()
    return is_duel and len(closed.players) == 1
