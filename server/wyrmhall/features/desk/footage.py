"""A table as a desk may show it: followed or at a past entry, and never ahead of its delay."""

from dataclasses import dataclass
from typing import NamedTuple

from wyrmhall.bots.process import JobFailed
from wyrmhall.bots.workers import refusal_for
from wyrmhall.features.desk.stills import Still, step_from, still_at
from wyrmhall.gateway.viewers.casts import Casts
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall.match.games import require_rules
from wyrmhall.match.viewpoint import OPEN_HANDS, SPECTATOR
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.loading import read_table
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.desk import Desk


class Shot(NamedTuple):
    table: str
    caster: str | None = None
    """The user on whose behalf every hand is shown. Without one it is the spectators' view."""


def _nothing_dealt() -> Refusal:
    return Refusal("forbidden", "there is no deal to step through yet")


@dataclass(frozen=True, slots=True)
class Footage:
    tables: TableContext
    listings: Listings
    router: Router
    fanout: Fanout
    casts: Casts

    async def shot_for(self, user: str, desk: Desk) -> Shot | None:
        if (table := desk.get("table")) is None:
            return None
        try:
            if "casters" in await self.listings.find(table) and desk["hands"]:
                await self.casts.released(table, user)
                return Shot(table, user)
        except Refusal as refusal:
            if refusal.code == "not_found":
                return None
            if refusal.code != "forbidden":
                raise
        return Shot(table)

    async def follow(self, viewer: Viewer, shot: Shot) -> int:
        """Returns the last entry that the viewer has been sent."""
        if subscription := viewer.watching.get(shot.table):
            return subscription.seq
        if shot.caster is None:
            return (await self.fanout.watch(viewer, shot.table)).seq
        return (await self.casts.watch(viewer, shot.table, shot.caster)).seq

    def unfollow(self, viewer: Viewer) -> None:
        for table in list(viewer.watching):
            self.fanout.unwatch(viewer, table)

    async def step(self, table: str, seq: int, by: int) -> int:
        released = await self.router.ask(None, GetSnapshot(table))
        if "board" not in released.snapshot["public"]:
            raise _nothing_dealt()
        return step_from((await read_table(self.tables, table)).entries[: released.seq], seq, by)

    async def still(self, shot: Shot, seq: int, released: int) -> Still:
        """`released` must come from `follow`. No later entry is read by the worker."""
        table = await read_table(self.tables, shot.table)
        game, workers = require_rules(table.game, table.rules), self.tables.workers
        viewpoint = SPECTATOR if shot.caster is None else OPEN_HANDS
        arguments = game, table.secret, table.entries[:released], viewpoint, seq
        try:
            still = await workers.run("replay", table.game, table.id, still_at, *arguments)
        except JobFailed as failure:
            raise refusal_for(failure, "the match could not be replayed") from None
        if still is None:
            raise _nothing_dealt()
        return still
