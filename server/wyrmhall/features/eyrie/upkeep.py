"""Keeps the Eyrie's rows right as accounts and clans change, even while it is switched off."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from wyrmhall.clock import Clock
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.hoard.closing import Closing
from wyrmhall.features.eyrie.hoard.rows import anonymise_lines
from wyrmhall.features.eyrie.merging import merge
from wyrmhall.features.eyrie.rows import load
from wyrmhall.games.dragon_arena.bestiary import SPECIES
from wyrmhall.gateway.feature import Feature
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.users.clans import ClanClosed
from wyrmhall.users.events import UserRenamed


@dataclass(frozen=True, slots=True)
class Upkeep:
    clock: Clock
    deeds: DeedRunner
    closing: Closing

    def declare(self) -> Feature:
        return Feature(
            events=[
                EventHandler("eyrie.unname", UserRenamed, self._renamed, lambda e: e.forced),
                EventHandler("eyrie.share_hoard", ClanClosed, self._clan_closed),
            ]
        )

    def carrying(self, connection: Connection, guest: str, heir: str) -> None:
        """Call it in the transaction that then deletes the guest."""
        master, version = load(connection, guest, self.clock.now())
        if version:
            self.deeds.apply(connection, heir, partial(merge, master))

    def deleting(self, connection: Connection, ids: Sequence[str]) -> None:
        """Call it in the transaction that then deletes these users."""
        anonymise_lines(connection, ids)

    def dragon_names(self, connection: Connection, user: str) -> list[str]:
        """For moderators."""
        return [dragon.name for dragon in load(connection, user, self.clock.now()).master.dragons]

    async def _renamed(self, renamed: UserRenamed) -> Effect:
        return lambda connection: self.deeds.apply(connection, renamed.user, _reset_names)

    async def _clan_closed(self, closed: ClanClosed) -> Effect:
        return partial(self.closing.share_out, closed)


def _reset_names(deed: Deed) -> None:
    for dragon in deed.master.dragons:
        dragon.name = SPECIES[dragon.species].name
