"""Where users are playing, as far as any spectator could know. It reads only the tables' index."""

from collections.abc import Sequence

from sqlalchemy import false, select, true, union_all

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Attendance
from wyrmhall.match.clocks import is_slow
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.fields import Clock

# Not a join, which the planner could begin with all running tables.
_PUBLIC_LISTING = (
    select(tables.c.listing)
    .where(tables.c.number == seats.c.table_number)
    .where(tables.c.status == "playing", tables.c.private == false())
    .scalar_subquery()
)
_SEATS = select(*seats.c["user_id", "table_number", "seat"], _PUBLIC_LISTING.label("listing"))
# `active` ends with the live match, which a delay may still hide. `ended_at` waits for the delay.
_UNCLOSED = (
    _SEATS.where(seats.c.active == true()),
    _SEATS.where(seats.c.active == false(), seats.c.ended_at.is_(None)),
)


async def playing(store: Store, cluster: Cluster, users: Sequence[str]) -> dict[str, Listing]:
    """The newest such table for each of these connected users who has one."""
    found = {}
    for some in chunks(users):
        theirs = seats.c.user_id.in_(some), _PUBLIC_LISTING.is_not(None)
        query = union_all(*(each.where(*theirs) for each in _UNCLOSED)).order_by("table_number")
        rows = [(row, decode_listing(row.listing)) for row in await store.fetch_rows(query)]
        ids = list({listing["id"] for _, listing in rows})
        attendance: dict[str, Attendance] = {}
        for few in chunks(ids):
            attendance.update(await cluster.attendance(few))
        for row, listing in rows:
            if _is_at(listing, row.user_id, row.seat, attendance[listing["id"]].seats):
                found[row.user_id] = listing
    return found


def _is_at(listing: Listing, user: str, seat: int | None, connected: Sequence[int]) -> bool:
    shown = listing["seats"].get(str(seat))
    if shown is None or shown.get("user") != user or "resigned" in shown:
        return False
    if "delay_ms" not in listing:
        return seat in connected
    # That the player has left would tell that the match is over.
    return not ("clock" in listing and is_slow(Clock(**listing["clock"])))
