"""A table's frames, which a worker process makes by replaying its journal."""

from wyrmhall.bots.process import JobFailed
from wyrmhall.bots.workers import refusal_for
from wyrmhall.clock import MINUTE_MS
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.match.games import require_rules
from wyrmhall.match.replays import frames_body
from wyrmhall.match.viewpoint import OPEN_HANDS, Viewpoint
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.loading import read_table
from wyrmhall.tables.rows import StoredTable

CAST_FRAMES_PER_MINUTE = 60


class TableFrames:
    """Each method returns the JSON of `Frames`. Its snapshot is at `since`, or the last entry."""

    def __init__(self, context: TableContext) -> None:
        self._context = context
        unit = "requests a minute for the frames of running tables"
        self._rate = RateLimit(
            context.cluster, context.settings, "frames", CAST_FRAMES_PER_MINUTE, MINUTE_MS, unit
        )

    async def for_caster(self, table: str, caster: str, released: int, since: int = 1) -> bytes:
        """The open view up to the entry `released`, which must come from `Casts.released`."""
        await self._rate.spend(caster)
        stored = await read_table(self._context, table)
        stored.entries = stored.entries[:released]
        return await self.of(stored, OPEN_HANDS, since)

    async def of(self, table: StoredTable, viewpoint: Viewpoint, since: int = 1) -> bytes:
        game, workers = require_rules(table.game, table.rules), self._context.workers
        arguments = game, table.secret, table.entries, viewpoint, since
        try:
            return await workers.run("replay", table.game, table.id, frames_body, *arguments)
        except JobFailed as failure:
            raise refusal_for(failure, "the match could not be replayed") from None
