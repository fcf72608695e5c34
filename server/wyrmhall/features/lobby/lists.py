"""The lobby's two lists of tables, and who is not shown which of the open ones."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, select

from wyrmhall.features.lobby.shares import fair_list, newest_public
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES, removed_users
from wyrmhall.tables.live import MATCHES_SEARCHED, Interest, LiveMatches
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.blocks import kept_apart
from wyrmhall_protocol.documents import Listing

PRACTICE_SHOWN = 6
"""How many games against house bots are listed, and only while there is no other."""

Barred = dict[str, set[str]]
"""For each user who is kept from any of the open tables, those tables."""


async def open_tables(store: Store) -> tuple[list[Listing], Barred]:
    def job(connection: Connection) -> tuple[list[Listing], Barred]:
        listed = fair_list(connection, "waiting")
        return listed, _barred(connection, [table["id"] for table in listed])

    return await store.read(job)


async def live_tables(store: Store, live: LiveMatches) -> list[Listing]:
    newest = newest_public(tables.c.id, "playing").limit(MATCHES_SEARCHED)
    interest = await live.interest(await store.fetch_column(newest))

    async def listed(*kinds: Interest) -> list[Listing]:
        among = [table for table, kind in interest.items() if kind in kinds]
        return await store.read(partial(fair_list, status="playing", among=among)) if among else []

    if Interest.CONTEST in interest.values():
        return await listed(Interest.CONTEST, Interest.UPCOMING)
    return [*await listed(Interest.UPCOMING), *(await listed(Interest.PRACTICE))[:PRACTICE_SHOWN]]


def _barred(connection: Connection, ids: Sequence[str]) -> Barred:
    """Whoever was removed from a table, or has a block with its host or one of its players."""
    query = select(tables.c.id, seats.c.user_id).select_from(SEATS_WITH_TABLES)
    members = {(*row,) for row in connection.execute(query.where(tables.c.id.in_(ids)))}
    apart = kept_apart(connection, list({user for _, user in members}))
    blocked = {(table, other) for table, user in members for other in apart[user]}
    barred: Barred = defaultdict(set)
    for table, user in blocked.union(removed_users(connection, ids)) - members:
        barred[user].add(table)
    return dict(barred)
