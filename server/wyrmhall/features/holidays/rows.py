"""The holidays that each user has taken, and what is left of their budget."""

from dataclasses import dataclass

from sqlalchemy import BigInteger, Column, Connection, Table, delete, insert, select, update

from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.holidays import Holiday

YEAR_MS = 365 * DAY_MS

holidays = Table(
    "holidays",
    metadata,
    user_column(primary_key=True),
    Column("started_at", BigInteger, primary_key=True),
    Column("ends_at", BigInteger, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Period:
    since: int
    until: int

    @property
    def days(self) -> int:
        """A day that has begun is spent."""
        return max(1, -((self.since - self.until) // DAY_MS))


def last_year(connection: Connection, user: str, now: int) -> list[Period]:
    """The holidays that count against the budget. The last one ends last."""
    recent = holidays.c.user_id == user, holidays.c.started_at > now - YEAR_MS
    query = select(holidays.c.started_at, holidays.c.ends_at).where(*recent)
    return [Period(*row) for row in connection.execute(query.order_by(holidays.c.ends_at))]


def current(taken: list[Period], now: int) -> Period | None:
    return taken[-1] if taken and taken[-1].until > now else None


def summary(taken: list[Period], now: int, budget: int) -> Holiday:
    left = max(0, budget - sum(each.days for each in taken))
    holiday = Holiday(days_a_year=budget, days_left=left)
    if period := current(taken, now):
        holiday["until"] = period.until
    return holiday


def start(connection: Connection, user: str, days: int, now: int, budget: int) -> bool:
    """Returns false if this holiday has been started already."""
    if not lock_users(connection, users.c.id == user):
        raise Refusal("unauthorized", "your account has been deleted")
    taken = last_year(connection, user, now)
    if period := current(taken, now):
        if period.days != days:
            raise Refusal("forbidden", "you are on holiday already")
        return False
    if days > (left := summary(taken, now, budget)["days_left"]):
        raise Refusal("forbidden", f"that is more days than you have left, which is {left}")
    connection.execute(
        delete(holidays).where(holidays.c.user_id == user, holidays.c.started_at <= now - YEAR_MS)
    )
    # Tables tell holidays apart by their start, even if another node's clock was ahead.
    since = max([now, *(each.since + 1 for each in taken)])
    row = {"user_id": user, "started_at": since, "ends_at": since + days * DAY_MS}
    connection.execute(insert(holidays).values(row))
    return True


def end(connection: Connection, user: str, now: int) -> bool:
    """Returns false if the user is not on holiday."""
    running = update(holidays).where(holidays.c.user_id == user, holidays.c.ends_at > now)
    return connection.execute(running.values(ends_at=now)).rowcount > 0
