"""The guests who have signed in. Journals still hold their ids, which lead here to their heirs."""

from collections.abc import Collection

from sqlalchemy import BigInteger, Boolean, Column, Connection, LargeBinary, Table, Text, select

from wyrmhall.store.schema import metadata, user_column

former_guests = Table(
    "former_guests",
    metadata,
    Column("guest", Text, primary_key=True),
    # The heir. If that is a guest who signs in later, the row follows them.
    user_column(index=True),
    Column("carried_at", BigInteger, nullable=False),
    # Whether the guest had any table.
    Column("played", Boolean, nullable=False),
    # By which a resent `carry_over` is known, and the reply that it gets.
    Column("key", Text, nullable=False),
    Column("receipt", LargeBinary, nullable=False),
)


def heir_of(connection: Connection, guest: str) -> str | None:
    query = select(former_guests.c.user_id).where(former_guests.c.guest == guest)
    heir: str | None = connection.scalar(query)
    return heir


def guests_of(connection: Connection, heirs: Collection[str]) -> list[str]:
    query = select(former_guests.c.guest).where(former_guests.c.user_id.in_(heirs))
    return list(connection.scalars(query.order_by(former_guests.c.guest)))
