"""Reading the ladder's rows, and a bot's joining and leaving."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Table, delete, false, select

from wyrmhall.features.ladder.pairing import Climber
from wyrmhall.features.ladder.scale import Strength
from wyrmhall.features.ladder.schema import bouts, climbers, rungs
from wyrmhall.store.store import Store
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.documents import Level
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.ladder import LadderPlace, LadderRung
from wyrmhall_protocol.topics.ratings import Rating

RUNGS_SHOWN = 100
CLIMBERS_READ = 200
"""How many bots a round looks at. Those who have waited longest come first."""


class Side(msgspec.Struct, omit_defaults=True):
    """A bot account or a house bot, at a ladder's table."""

    remembered_as: str
    user: str | None = None
    level: Level | None = None
    away_since: int | None = None


class Bout(NamedTuple):
    slot: int
    table: str
    game: str
    sides: list[Side]

    @classmethod
    def of(cls, row: Row[Any]) -> "Bout":
        sides = msgspec.json.decode(row.sides, type=list[Side])
        return cls(row.slot, row.table_id, row.game, sides)


def row_of(table: Table, user: str, game: str) -> ColumnElement[bool]:
    return (table.c.user_id == user) & (table.c.game == game)


@dataclass(frozen=True, slots=True)
class LadderRows:
    store: Store

    def join(
        self, connection: Connection, user: str, game: str, ticket: str, now: int
    ) -> LadderPlace:
        """A bot that is waiting already keeps its turn."""
        if not lock_users(connection, users.c.id == user):
            raise Refusal("unauthorized", "the token is unknown, revoked or expired")
        blank = {"wins": 0, "draws": 0, "losses": 0, "recent": "", "rested_at": 0}
        first = self.store.insert(rungs).values(user_id=user, game=game, **Strength()._asdict())
        connection.execute(first.values(blank).on_conflict_do_nothing())
        rested_at = select(rungs.c.rested_at).where(row_of(rungs, user, game))
        due_at = max(now, connection.execute(rested_at).scalar_one())
        wait = self.store.insert(climbers).values(
            user_id=user, game=game, ticket=ticket, due_at=due_at
        )
        connection.execute(
            wait.on_conflict_do_update(index_elements=["user_id", "game"], set_={"ticket": ticket})
        )
        return _place(connection, user, game)

    async def leave(self, user: str, game: str, ticket: str | None = None) -> LadderPlace:
        """With a `ticket`, only if the bot still waits by that."""
        waiting = delete(climbers).where(
            row_of(climbers, user, game), climbers.c.table_id.is_(None)
        )

        def job(connection: Connection) -> LadderPlace:
            connection.execute(waiting.where(climbers.c.ticket == ticket) if ticket else waiting)
            return _place(connection, user, game)

        return await self.store.write(job)

    async def bouts(self) -> list[Bout]:
        return [Bout.of(row) for row in await self.store.fetch_rows(select(bouts))]

    async def is_bout(self, table: str) -> bool:
        query = select(bouts.c.slot).where(bouts.c.table_id == table)
        return await self.store.fetch_value(query) is not None

    async def climbers(self) -> list[Climber]:
        longest = select(climbers).order_by(climbers.c.due_at).limit(CLIMBERS_READ)

        def job(connection: Connection) -> list[Climber]:
            present = connection.execute(longest).all()
            ids = sorted({each.user_id for each in present})
            query = select(users, rungs).where(users.c.id.in_(ids), rungs.c.user_id.in_(ids))
            rows = connection.execute(query.where(users.c.id == rungs.c.user_id)) if ids else ()
            known = {(row.id, row.game): row for row in rows}
            return [
                _climber(row, None if each.table_id else each.due_at)
                for each in present
                if (row := known.get((each.user_id, each.game)))
            ]

        return await self.store.read(job)

    async def best(self, game: str) -> list[LadderRung]:
        """A bot that has no result is listed only while it is there."""
        here = (climbers.c.user_id == rungs.c.user_id) & (climbers.c.game == rungs.c.game)
        query = (
            select(users, rungs, climbers.c.due_at, climbers.c.table_id)
            .select_from(rungs.join(users, users.c.id == rungs.c.user_id).outerjoin(climbers, here))
            .where(rungs.c.game == game, users.c.banned == false())
            .where(rungs.c.last_table.is_not(None) | climbers.c.due_at.is_not(None))
            .order_by(rungs.c.rating.desc())
            .limit(RUNGS_SHOWN)
        )
        return [_rung(row) for row in await self.store.fetch_rows(query)]


def recent_of(row: Row[Any]) -> Sequence[str]:
    return row.recent.split(",") if row.recent else []


def _climber(row: Row[Any], due_at: int | None) -> Climber:
    return Climber(public_user(row), row.owner, row.game, row.rating, recent_of(row), due_at)


def _rating(row: Row[Any]) -> Rating:
    return Strength(row.rating, row.deviation).shown(row.wins + row.draws + row.losses)


def _place(connection: Connection, user: str, game: str) -> LadderPlace:
    rung = connection.execute(select(rungs).where(row_of(rungs, user, game))).first()
    place = LadderPlace(rating=_rating(rung) if rung else Strength().shown(0))
    if table := connection.scalar(select(climbers.c.table_id).where(row_of(climbers, user, game))):
        place["table"] = table
    return place


def _rung(row: Row[Any]) -> LadderRung:
    rung = LadderRung(
        user=public_user(row),
        rating=_rating(row),
        wins=row.wins,
        draws=row.draws,
        losses=row.losses,
        state="playing" if row.table_id else "away" if row.due_at is None else "waiting",
    )
    if table := row.table_id or row.last_table:
        rung["table"] = table
    return rung
