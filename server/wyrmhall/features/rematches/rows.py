"""The offers of a rematch that stand. Each has a row for every player who has yet to answer."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Row,
    Table,
    Text,
    delete,
    or_,
    select,
)

from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import tables
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.rematches import Offer

MAX_LISTED = 20

offers = Table(
    "rematch_offers",
    metadata,
    user_column(primary_key=True),
    Column("next", Text, primary_key=True, index=True),
    user_column("offered_by", index=True, exported=False),
    Column("previous", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("again", Boolean, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

_WITH_OFFERERS = (
    select(offers, users, tables.c.listing)
    .join_from(offers, users, users.c.id == offers.c.offered_by)
    .outerjoin(tables, tables.c.id == offers.c.next)
)


class OfferRows:
    def __init__(self, store: Store, inbox: Inbox) -> None:
        self._store = store
        self._inbox = inbox

    async def to(self, user: str) -> list[Offer]:
        """Those that expire first. One that their own guest made is left out."""
        own = offers.c.user_id == user, offers.c.offered_by != user
        query = _WITH_OFFERERS.where(*own).order_by(offers.c.expires_at)
        return [*map(_offer, await self._store.fetch_rows(query.limit(MAX_LISTED)))]

    async def at(self, table: str) -> dict[str, Offer]:
        """The offer of a seat at a rematch's table, by each user to whom it is still open."""
        rows = await self._store.fetch_rows(_WITH_OFFERERS.where(offers.c.next == table))
        return {row.user_id: _offer(row) for row in rows}

    async def tables_of(self, user: str) -> set[str]:
        """Where the user has made an offer, or been made one."""
        own = or_(offers.c.user_id == user, offers.c.offered_by == user)
        return set(await self._store.fetch_column(select(offers.c.next).where(own)))

    async def remove(self, table: str, user: str) -> User | None:
        """Returns the user only if this call removed their row, so that they are told once."""
        removal = delete(offers).where(offers.c.user_id == user, offers.c.next == table)

        def job(connection: Connection) -> User | None:
            if not connection.execute(removal).rowcount:
                return None
            self._inbox.remove_at(connection, table, "rematch", user=user)
            row = connection.execute(select(users).where(users.c.id == user)).first()
            return public_user(row) if row else None

        return await self._store.write(job)


def _offer(row: Row[Any]) -> Offer:
    offer = Offer(
        table=row.previous,
        next=row.next,
        game=row.game,
        user=public_user(row),
        again=row.again,
        expires_at=row.expires_at,
    )
    if row.listing and (casters := decode_listing(row.listing).get("casters")):
        offer["casters"] = casters
    return offer
