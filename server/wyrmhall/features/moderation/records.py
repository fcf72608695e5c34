"""Gathers a user's record."""

from sqlalchemy import Connection, select, true

from wyrmhall.features.moderation.authority import Authority
from wyrmhall.features.moderation.lookups import look_up
from wyrmhall.features.moderation.review import reports_about
from wyrmhall.gateway.http.responses import PAGE_SIZE
from wyrmhall.tables.listings import SEATS_WITH_TABLES, decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.moderation import MODERATION_COLUMNS, moderation_of
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import UserRecord


def record_of(connection: Connection, reader: Authority, user: str) -> UserRecord:
    row = connection.execute(select(users, *MODERATION_COLUMNS).where(users.c.id == user)).first()
    if row is None:
        raise Refusal("not_found", "that account has just been deleted")
    bots = select(users).where(users.c.owner == user).order_by(users.c.created_at)
    record = UserRecord(
        user=public_user(row),
        created_at=row.created_at,
        banned=row.banned,
        moderator=row.moderator,
        protected=not reader.may_act_on(connection, user),
        bots=[public_user(bot) for bot in connection.execute(bots)],
        sanctions=moderation_of(row).get("sanctions", []),
        reports=reports_about(connection, reader, user),
        tables=_open_tables(connection, reader, user),
    )
    if row.owner is not None:
        record["owner"] = look_up(connection, [row.owner])(row.owner)
    return record


def _open_tables(connection: Connection, reader: Authority, user: str) -> list[Listing]:
    query = (
        select(tables.c.listing)
        .select_from(SEATS_WITH_TABLES)
        .where(seats.c.user_id == user, seats.c.active == true())
        .order_by(seats.c.table_number.desc())
        .limit(PAGE_SIZE)
    )
    listings = map(decode_listing, connection.scalars(query))
    # A seat is given up without the delay, so a delayed table leaving this list would show its end.
    return [each for each in listings if reader.moderator is None or "delay_ms" not in each]
