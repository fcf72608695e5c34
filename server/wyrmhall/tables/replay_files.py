"""Reads a table's replay file."""

from msgspec import Raw

from wyrmhall.match.replays import replay_file
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.loading import read_table
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.entries import digest


async def revealed_replay(listings: Listings, context: TableContext, table: str) -> bytes | None:
    """There is none until spectators have seen the end."""
    listing = await listings.find(table)
    return await read_replay(listings, context, listing) if "result" in listing else None


async def read_replay(listings: Listings, context: TableContext, listing: Listing) -> bytes:
    """The listing must have its result."""
    table = await read_table(context, listing["id"])
    # Read again, since a name may have been erased between the listing and the entries.
    if listing["result"]["digest"] != digest(map(Raw, table.entries)):
        listing = await listings.find(table.id)
        table = await read_table(context, table.id)
    return replay_file(table.entries, listing["result"], "name_erased" in listing)
