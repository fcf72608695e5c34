"""Which running matches are worth watching now. The lobby and TV both go by this."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

import msgspec
from sqlalchemy import Select, case, false, select

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import UNSETTLED, last_entry, tables
from wyrmhall_protocol.documents import Listing

MATCHES_SEARCHED = 1000
"""How many running matches are looked at for one list or one channel."""
STALLED_MS = 3 * MINUTE_MS
"""After this long without a move a match is not live, so nobody keeps a place by sitting still."""
LADDER_KEY = "ladder "
"""How the key of a ladder's table begins. Its journal says nothing, so that 0.1.0 can run it."""

_LAST_ENTRIES = select(tables.c.id, tables.c.key, tables.c.listing, last_entry(tables.c.number))


def is_ladder_key(key: str | None) -> bool:
    return key is not None and key.startswith(LADDER_KEY)


def awake_matches(game: str | None = None) -> Select[str]:
    """The ids of the running public matches that are not asleep, however many others there are."""
    wanted = (tables.c.status == "playing") & (tables.c.private == false())
    if game is not None:
        wanted &= tables.c.game == game
    # Inside a CASE, these conditions cannot draw the database to an index of all running matches.
    return select(tables.c.id).where(UNSETTLED, case((wanted, 1), else_=0) == 1)


class Interest(IntEnum):
    """How much there is to see at a running match, from least to most."""

    DESERTED = auto()
    UPCOMING = auto()
    """A delay still hides its deal."""
    STALLED = auto()
    """A player is there, but nothing happens."""
    LADDER = auto()
    """The bots' ladder made it. The lobby leaves it out, and TV shows it for want of another."""
    PRACTICE = auto()
    """It is being played, by house bots and at most one user."""
    CONTEST = auto()
    """It is being played, by two users or more."""


class _Timed(msgspec.Struct):
    """Any entry, even one from a newer release."""

    at: int


@dataclass(frozen=True, slots=True)
class LiveMatches:
    store: Store
    cluster: Cluster
    clock: Clock

    async def interest(self, ids: Sequence[str]) -> dict[str, Interest]:
        """For each of these running matches, in the order given."""
        found = dict.fromkeys(ids, Interest.DESERTED)
        for some in chunks(ids):
            attendance = await self.cluster.attendance(some)
            for row in await self.store.fetch_rows(_LAST_ENTRIES.where(tables.c.id.in_(some))):
                quiet_ms = self.clock.now() - msgspec.json.decode(row.entry, type=_Timed).at
                attended = bool(attendance[row.id].seats)
                found[row.id] = _interest(decode_listing(row.listing), quiet_ms, attended)
                if is_ladder_key(row.key):
                    found[row.id] = min(found[row.id], Interest.LADDER)
        return found


def _interest(listing: Listing, quiet_ms: int, attended: bool) -> Interest:
    if "shown_at" in listing:
        return Interest.UPCOMING
    delay_ms = listing.get("delay_ms", 0)
    if quiet_ms - delay_ms > STALLED_MS:
        return Interest.STALLED if attended else Interest.DESERTED
    users = sum("user" in seat for seat in listing["seats"].values())
    # With a delay, the players leave before the spectators have seen the end.
    if users and not attended and not delay_ms:
        return Interest.DESERTED
    return Interest.CONTEST if users > 1 else Interest.PRACTICE
