"""Chooses the match that a game's TV shows. The choice is stored, so that all nodes agree."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Column, ColumnElement, Connection, Select, Table, Text, func, select

from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES, Listings
from wyrmhall.tables.live import MATCHES_SEARCHED, Interest, LiveMatches, awake_matches
from wyrmhall.tables.schema import seats, tables

_PLAYING = tables.c.status == "playing"

featured = Table(
    "featured",
    metadata,
    Column("game", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
)

StandingOf = Callable[[ColumnElement[str], str], ColumnElement[float]]


@dataclass(frozen=True, slots=True)
class Director:
    store: Store
    live: LiveMatches
    standing_of: StandingOf

    async def choose(self, game: str) -> str | None:
        """Stay on the match unless another is of more interest, and then take the strongest."""
        shown: str | None = await self.store.fetch_value(_shown(game))
        interest = await self.live.interest([shown] if shown else [])
        if shown and await self._keeps_its_place(shown, interest[shown]):
            return shown
        interest |= await self.live.interest(await self._strongest(game))
        choice = max(interest, key=interest.__getitem__, default=None)
        if choice is None or interest[choice] < Interest.STALLED:
            return None
        return choice if choice == shown else await self._replace(game, shown, choice)

    async def _keeps_its_place(self, table: str, interest: Interest) -> bool:
        if interest is Interest.PRACTICE:
            # It may have ended already, and then its ending is still to be shown.
            return "delay_ms" in await Listings(self.store).find(table)
        return interest is Interest.CONTEST

    async def _strongest(self, game: str) -> list[str]:
        strength = func.avg(self.standing_of(seats.c.user_id, game))
        return await self.store.fetch_column(
            awake_matches(game)
            .select_from(SEATS_WITH_TABLES)
            .group_by(tables.c.number, tables.c.id)
            .order_by(strength.desc(), func.count(seats.c.seat).desc(), tables.c.number.desc())
            .limit(MATCHES_SEARCHED)
        )

    async def _replace(self, game: str, shown: str | None, choice: str) -> str:
        """Store the choice, unless another node has just made its own."""
        row = self.store.insert(featured).values(game=game, table_id=choice)

        def job(connection: Connection) -> str:
            if (other := connection.scalar(_shown(game))) not in (None, shown):
                return str(other)
            connection.execute(
                row.on_conflict_do_update(index_elements=["game"], set_={"table_id": choice})
            )
            return choice

        return await self.store.write(job)


def _shown(game: str) -> Select[str]:
    on_tv = select(tables.c.id).join(featured, featured.c.table_id == tables.c.id)
    return on_tv.where(featured.c.game == game, _PLAYING)
