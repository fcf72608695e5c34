"""Reads a table's replay file."""

from msgspec import Raw

from wyrmhall.match.replays import replay_file
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.rows import TableRows
from wyrmhall_protocol.entries import digest


async def revealed_replay(listings: Listings, rows: TableRows, table: str) -> bytes | None:
    """There is none until spectators have seen the end."""
    # A name may be erased between the reading of the listing and that of the entries.
    for is_last_try in (False, True):
        listing = await listings.find(table)
        stored = await rows.load(table) if "result" in listing else None
        if stored is None:
            break
        if is_last_try or listing["result"]["digest"] == digest(map(Raw, stored.entries)):
            return replay_file(stored.entries, listing["result"], "name_erased" in listing)
    return None
