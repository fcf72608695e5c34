"""Chooses the match that a game's TV shows. The choice is stored, so that all nodes agree."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Column, ColumnElement, Connection, Select, Table, Text, false, func, select

from wyrmhall.cluster import Cluster
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES
from wyrmhall.tables.schema import seats, tables

_CONTENDERS = 200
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
    cluster: Cluster
    standing_of: StandingOf

    async def choose(self, game: str) -> str | None:
        """Stay on the match while one of its players is connected. Then take the strongest.

        A match with no player connected is shown only if there is no other.
        """
        shown: str | None = await self.store.fetch_value(_shown(game))
        if shown and await self._attended([shown]):
            return shown
        ranked = await self._strongest(game)
        choice = next(iter(await self._attended(ranked)), None) or shown or next(iter(ranked), None)
        if choice is None or choice == shown:
            return shown
        return await self._replace(game, shown, choice)

    async def _attended(self, candidates: list[str]) -> list[str]:
        attendance = await self.cluster.attendance(candidates) if candidates else {}
        return [table for table in candidates if attendance[table].seats]

    async def _strongest(self, game: str) -> list[str]:
        strength = func.avg(self.standing_of(seats.c.user_id, game))
        return await self.store.fetch_column(
            select(tables.c.id)
            .select_from(SEATS_WITH_TABLES)
            .where(tables.c.game == game, _PLAYING, tables.c.private == false())
            .group_by(tables.c.number, tables.c.id)
            .order_by(strength.desc(), func.count(seats.c.seat).desc(), tables.c.number.desc())
            .limit(_CONTENDERS)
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
