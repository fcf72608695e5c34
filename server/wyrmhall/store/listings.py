"""Finding tables: lists, a user's own, their history, and the match on TV."""

from collections.abc import Awaitable, Callable, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, false, func, select, true

from wyrmhall.store.part import Part
from wyrmhall.store.ratings import NEWCOMER
from wyrmhall.store.schema import featured, ratings, seats, tables
from wyrmhall_protocol.api import PlayedMatch
from wyrmhall_protocol.documents import Listing

Attended = Callable[[list[str]], Awaitable[list[str]]]

_CONTENDERS = 200
_SEATED = seats.join(tables, tables.c.number == seats.c.table_number)
ACTIVE_TABLES = (
    select(tables.c.id)
    .select_from(_SEATED)
    .where(seats.c.user_id == bindparam("user"), seats.c.active == true())
    .order_by(seats.c.table_number)
)


class Listings(Part):
    """Pages run newest first; a page's cursor is the number of its last table."""

    async def one(self, table: str) -> Listing | None:
        query = select(tables.c.listing).where(tables.c.id == table)
        found = await self._read(lambda connection: connection.scalar(query))
        return _decode(found) if found else None

    async def page(
        self,
        statuses: Sequence[str],
        limit: int,
        *,
        game: str | None = None,
        after: int | None = None,
        private: bool = False,
    ) -> tuple[list[Listing], int | None]:
        query = select(tables.c.number, tables.c.listing).where(tables.c.status.in_(statuses))
        if not private:
            query = query.where(tables.c.private == false())
        if game is not None:
            query = query.where(tables.c.game == game)
        if after is not None:
            query = query.where(tables.c.number < after)
        query = query.order_by(tables.c.number.desc()).limit(limit + 1)
        rows = await self._read(lambda connection: connection.execute(query).all())
        cursor = rows[limit - 1].number if len(rows) > limit else None
        return [_decode(row.listing) for row in rows[:limit]], cursor

    async def active(self, user: str) -> list[str]:
        return await self._read(lambda each: list(each.scalars(ACTIVE_TABLES, {"user": user})))

    async def history(
        self, user: str, limit: int, *, game: str | None, after: int | None, private: bool
    ) -> tuple[list[PlayedMatch], int | None]:
        query = (
            select(tables.c.number, tables.c.listing, seats.c.seat, seats.c.rating_change)
            .select_from(_SEATED)
            .where(seats.c.user_id == user, seats.c.active == false(), seats.c.seat.is_not(None))
            .where(tables.c.status == "finished")
        )
        if not private:
            query = query.where(tables.c.private == false())
        if game is not None:
            query = query.where(tables.c.game == game)
        if after is not None:
            query = query.where(seats.c.table_number < after)
        query = query.order_by(seats.c.table_number.desc()).limit(limit + 1)
        rows = await self._read(lambda connection: connection.execute(query).all())
        matches = []
        for row in rows[:limit]:
            match = PlayedMatch(table=_decode(row.listing), seat=row.seat)
            if row.rating_change is not None:
                match["rating_change"] = row.rating_change
            matches.append(match)
        return matches, rows[limit - 1].number if len(rows) > limit else None

    async def featured(self, game: str, attended: Attended | None = None) -> str | None:
        """The match on a game's TV. It is stored, so that every node shows the same one.

        A match that `attended` does not name is shown only for want of one that it does.
        """
        playing = tables.c.status == "playing"
        current = (
            select(tables.c.id)
            .join(featured, featured.c.table_id == tables.c.id)
            .where(featured.c.game == game, playing)
        )
        rated = (ratings.c.user_id == seats.c.user_id) & (ratings.c.game == game)
        strength = func.avg(func.coalesce(ratings.c.standing, NEWCOMER.standing))
        best = (
            select(tables.c.id)
            .select_from(_SEATED.outerjoin(ratings, rated))
            .where(tables.c.game == game, playing, tables.c.private == false())
            .group_by(tables.c.number, tables.c.id)
            .order_by(strength.desc(), func.count(seats.c.seat).desc(), tables.c.number.desc())
            .limit(_CONTENDERS)
        )
        shown: str | None = await self._read(lambda connection: connection.scalar(current))
        if shown and (attended is None or await attended([shown])):
            return shown
        ranked = await self._read(lambda connection: list(connection.scalars(best)))
        live = await attended(ranked) if attended and ranked else ranked
        candidate = next(iter(live), None) or shown or next(iter(ranked), None)
        if candidate in (None, shown):
            return shown
        choose = self._insert(featured).values(game=game, table_id=candidate)
        choose = choose.on_conflict_do_update(index_elements=["game"], set_={"table_id": candidate})

        def job(connection: Connection) -> str:
            if (chosen := connection.scalar(current)) not in (None, shown):
                return str(chosen)
            connection.execute(choose)
            return str(candidate)

        return await self._write(job)


def _decode(data: bytes) -> Listing:
    listing: Listing = msgspec.json.decode(data)
    return listing
