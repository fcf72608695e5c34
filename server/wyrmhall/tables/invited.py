"""For whom a waiting table keeps an empty seat, by its index."""

from msgspec import Struct
from sqlalchemy import Connection, select

from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import tables


class InvitedChanged(Struct):
    """A stored event: a reserved seat has been taken or freed, or its table waits no longer."""

    table: str


def invited_to(connection: Connection, table: str) -> list[str]:
    listing = connection.scalar(select(tables.c.listing).where(tables.c.id == table))
    return [] if listing is None else decode_listing(listing).get("invited", [])
