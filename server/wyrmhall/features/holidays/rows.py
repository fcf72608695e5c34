"""The holidays that each user has taken, and what is left of their budget."""

from dataclasses import dataclass

from sqlalchemy import BigInteger, Column, Connection, Table, delete, insert, select, update

from wyrmhall.store.schema import metadata, user_column
from wyrmhall.tables.schema import seats, tables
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
    query = query.order_by(holidays.c.ends_at, holidays.c.started_at)
    return [Period(*row) for row in connection.execute(query)]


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
    since = _next_start(taken, now)
    row = {"user_id": user, "started_at": since, "ends_at": since + days * DAY_MS}
    connection.execute(insert(holidays).values(row))
    return True


def end(connection: Connection, user: str, now: int) -> bool:
    """Returns false if the user is not on holiday."""
    running = update(holidays).where(holidays.c.user_id == user, holidays.c.ends_at > now)
    return connection.execute(running.values(ends_at=now)).rowcount > 0


def merge(connection: Connection, heir: str, now: int, budget: int) -> bool:
    """Leave one running holiday, within the budget, once a guest's have joined an account's.

    Returns false if none was running.
    """
    lock_users(connection, users.c.id == heir)
    if (longest := current(last_year(connection, heir, now), now)) is None:
        return False
    end(connection, heir, now)
    taken = last_year(connection, heir, now)
    # A table heeds only the holiday that began last, so an earlier one must begin anew.
    is_last = all(each.since <= longest.since for each in taken)
    since = longest.since if is_last else _next_start(taken, now)
    spent = sum(each.days for each in taken if each.since != since)
    if (until := min(longest.until, since + (budget - spent) * DAY_MS)) > now:
        connection.execute(delete(holidays).filter_by(user_id=heir, started_at=since))
        connection.execute(insert(holidays).values(user_id=heir, started_at=since, ends_at=until))
    return True


def _next_start(taken: list[Period], now: int) -> int:
    """Tables tell holidays apart by their start, even if another node's clock was ahead."""
    return max([now, *(each.since + 1 for each in taken)])


def away_from(connection: Connection, table: str, now: int) -> list[str]:
    """The table's users who are on holiday."""
    number = select(tables.c.number).where(tables.c.id == table).scalar_subquery()
    seated = connection.scalars(select(seats.c.user_id).where(seats.c.table_number == number))
    return [user for user in seated.all() if current(last_year(connection, user, now), now)]
