"""The lobby's two lists of tables, and who is not shown which of the open ones."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, select

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.lobby.shares import fair_list
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.listings import SEATS_WITH_TABLES, removed_users
from wyrmhall.tables.live import MATCHES_SEARCHED, Interest, LiveMatches, awake_matches
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.blocks import kept_apart
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.documents import Listing, User

PRACTICE_SHOWN = 6
"""How many games against house bots are listed, and only while there is no other."""
_REST_MS = 3
"""The live list is kept this long for each match that was looked at, so a busy hall pays little."""

Barred = dict[str, set[str]]
"""For each user who is kept from any of the open tables, those tables."""


async def open_tables(store: Store) -> tuple[list[Listing], Barred]:
    def job(connection: Connection) -> tuple[list[Listing], Barred]:
        listed = fair_list(connection, "waiting")
        return listed, _barred(connection, [table["id"] for table in listed])

    return await store.read(job)


class LiveTables:
    def __init__(self, store: Store, cluster: Cluster, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._matches = LiveMatches(store, cluster, clock)
        self._kept: list[Listing] = []
        self._kept_until = 0

    async def read(self) -> list[Listing]:
        if self._clock.steady() >= self._kept_until:
            newest = awake_matches().order_by(tables.c.number.desc()).limit(MATCHES_SEARCHED)
            interest = await self._matches.interest(await self._store.fetch_column(newest))
            self._kept = await self._choose(interest)
            self._kept_until = self._clock.steady() + _REST_MS * len(interest)
        return self._kept

    async def _choose(self, interest: dict[str, Interest]) -> list[Listing]:
        async def listed(*kinds: Interest) -> list[Listing]:
            among = [table for table, kind in interest.items() if kind in kinds]
            job = partial(fair_list, status="playing", among=among)
            return await self._store.read(job) if among else []

        if Interest.CONTEST in interest.values():
            return await listed(Interest.CONTEST, Interest.UPCOMING)
        practice = await listed(Interest.PRACTICE)
        return [*await listed(Interest.UPCOMING), *practice[:PRACTICE_SHOWN]]


def _barred(connection: Connection, ids: Sequence[str]) -> Barred:
    """Whoever was removed from a table, or has a block with its host or one of its players."""
    query = select(tables.c.id, seats.c.user_id).select_from(SEATS_WITH_TABLES)
    members = {(*row,) for row in connection.execute(query.where(tables.c.id.in_(ids)))}
    apart = kept_apart(connection, list({user for _, user in members}))
    blocked = {(table, other) for table, user in members for other in apart[user]}
    barred: Barred = defaultdict(set)
    for table, user in (blocked | _removed(connection, ids)) - members:
        barred[user].add(table)
    return dict(barred)


def _removed(connection: Connection, ids: Sequence[str]) -> set[tuple[str, str]]:
    """A guest who has signed in since is their heir."""
    removed, now = removed_users(connection, ids), dict[str, User]()
    for some in chunks(list({user for _, user in removed})):
        now |= current_users(connection, some)
    return {(table, now[user]["id"]) for table, user in removed if user in now}
