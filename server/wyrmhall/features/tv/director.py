"""Chooses the match that a game's TV shows. The choice is stored, so that all nodes agree."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from sqlalchemy import Column, ColumnElement, Connection, Select, Table, Text, false, func, select

from wyrmhall.cluster import Cluster
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES, decode_listing
from wyrmhall.tables.schema import journal, seats, tables

_CONTENDERS = 200
_PLAYING = tables.c.status == "playing"
_LAST_ENTRY = (
    select(journal.c.entry)
    .where(journal.c.table_number == tables.c.number)
    .order_by(journal.c.seq.desc())
    .limit(1)
)
_LAST_ENTRIES = select(tables.c.id, tables.c.listing, _LAST_ENTRY.label("entry"))

featured = Table(
    "featured",
    metadata,
    Column("game", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
)

StandingOf = Callable[[ColumnElement[str], str], ColumnElement[float]]


class _Timed(msgspec.Struct):
    """Any entry, even one from a newer release."""

    at: int


@dataclass(frozen=True, slots=True)
class Director:
    store: Store
    cluster: Cluster
    standing_of: StandingOf

    async def choose(self, game: str, active_since: int = 0) -> str | None:
        """Stay on the match while it is being played. Then take the strongest that is.

        A match with no player connected, or in which nothing has happened since `active_since`, is
        shown only if there is no other.
        """
        shown: str | None = await self.store.fetch_value(_shown(game))
        if shown and await self._being_played([shown], active_since):
            return shown
        ranked = await self._strongest(game)
        played = await self._being_played(ranked, active_since)
        choice = next(iter(played), None) or shown or next(iter(ranked), None)
        if choice is None or choice == shown:
            return shown
        return await self._replace(game, shown, choice)

    async def _being_played(self, candidates: list[str], active_since: int) -> list[str]:
        attendance = await self.cluster.attendance(candidates) if candidates else {}
        attended = [table for table in candidates if attendance[table].seats]
        rows = await self.store.fetch_rows(_LAST_ENTRIES.where(tables.c.id.in_(attended)))
        active = {row.id for row in rows if _last_seen_at(row.entry, row.listing) >= active_since}
        return [table for table in attended if table in active]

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


def _last_seen_at(entry: bytes, listing: bytes) -> int:
    """When spectators see a table's last entry. Moving on any sooner would reveal a stall early."""
    return msgspec.json.decode(entry, type=_Timed).at + decode_listing(listing).get("delay_ms", 0)


def _shown(game: str) -> Select[str]:
    on_tv = select(tables.c.id).join(featured, featured.c.table_id == tables.c.id)
    return on_tv.where(featured.c.game == game, _PLAYING)
