"""How often two players have met in a game this week. Their week begins at their first meeting."""

from collections.abc import Iterable, Sequence

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    Table,
    Text,
    case,
    delete,
    select,
    tuple_,
)

from wyrmhall.features.ratings.fairness import Pair
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import IDS_PER_QUERY, Store

WEEK_MS = 7 * 24 * 3_600_000

# One row for each pair, with the lower id first. It says nothing that their histories do not.
meetings = Table(
    "meetings",
    metadata,
    user_column(primary_key=True, exported=False),
    user_column("other_id", primary_key=True, index=True, exported=False),
    Column("game", Text, primary_key=True),
    Column("times", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)
_KEY = list(meetings.primary_key)


class Meetings:
    def __init__(self, store: Store) -> None:
        self._store = store

    def among(
        self, connection: Connection, game: str, users: Sequence[str], now: int
    ) -> dict[Pair, int]:
        query = select(meetings).where(
            meetings.c.user_id.in_(users), meetings.c.other_id.in_(users), meetings.c.game == game
        )
        rows = connection.execute(query)
        return {(row.user_id, row.other_id): row.times for row in rows if row.expires_at > now}

    def add(self, connection: Connection, game: str, pairs: Iterable[Pair], now: int) -> None:
        new_week = {"times": 1, "expires_at": now + WEEK_MS}
        same_week = {"times": meetings.c.times + 1, "expires_at": meetings.c.expires_at}
        again = {
            name: case((meetings.c.expires_at > now, same_week[name]), else_=new_week[name])
            for name in new_week
        }
        for user, other in pairs:
            row = self._store.insert(meetings).values(
                user_id=user, other_id=other, game=game, **new_week
            )
            connection.execute(row.on_conflict_do_update(index_elements=_KEY, set_=again))

    async def forget_expired(self, now: int) -> None:
        expired = select(*_KEY).where(meetings.c.expires_at <= now).order_by(meetings.c.expires_at)
        batch = expired.limit(IDS_PER_QUERY).with_for_update(skip_locked=True)
        forget = delete(meetings).where(tuple_(*_KEY).in_(batch))
        deleted = IDS_PER_QUERY
        while deleted == IDS_PER_QUERY:
            deleted = await self._store.write(
                lambda connection: connection.execute(forget).rowcount
            )
