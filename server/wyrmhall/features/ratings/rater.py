"""Rates a match whose table has closed."""

from dataclasses import dataclass

from sqlalchemy import Connection, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.ratings.fairness import judge
from wyrmhall.features.ratings.meetings import Meetings
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.features.ratings.skill import Skill
from wyrmhall.features.ratings.voiding import VOIDED, is_void
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users


@dataclass(frozen=True, slots=True)
class MatchRater:
    clock: Clock
    ratings: RatingRows
    meetings: Meetings

    def rate(self, connection: Connection, closed: TableClosed) -> None:
        game, now = closed.game, self.clock.now()
        everyone = [player.user for player in closed.players]
        # Those who have deleted their accounts are missing, and nothing is stored about them.
        remaining = lock_users(connection, users.c.id.in_(everyone))
        table = select(tables.c.number).where(tables.c.id == closed.table)
        number = connection.execute(table).scalar_one()
        mark = update(seats).where(seats.c.table_number == number, seats.c.seat.is_not(None))
        if is_void(connection, number, closed):
            connection.execute(mark.values(unrated=VOIDED))
            return

        accounts = connection.execute(select(users).where(users.c.id.in_(remaining)))
        owners = {row.id: row.owner for row in accounts if row.owner is not None}
        before = self.ratings.read(connection, game, everyone)
        earlier = self.meetings.among(connection, game, remaining, now)
        verdicts, met = judge(closed.players, before, owners, earlier)

        self.meetings.add(connection, game, filter(set(remaining).issuperset, met), now)
        for user in remaining:
            verdict, own = verdicts[user], mark.where(seats.c.user_id == user)
            if isinstance(verdict, Skill):
                self.ratings.write(connection, game, user, verdict)
                own = own.values(
                    rating_change=verdict.rating - before[user].rating,
                    sigma_change=verdict.sigma - before[user].sigma,
                )
            else:
                own = own.values(unrated=verdict)
            connection.execute(own)
