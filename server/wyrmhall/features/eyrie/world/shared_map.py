"""A clan's map: the sites that its present members have visited.

It is worked out from who is in the clan now, so joining, leaving and closing change no row here.
"""

from sqlalchemy import Column, Connection, Table, Text, insert, select

from wyrmhall.features.eyrie.deed import Change, Deed
from wyrmhall.features.eyrie.world.atlas import LAST_SITE
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.clans import members, membership_of
from wyrmhall_protocol.topics.eyrie import DeedOutcome

# It repeats what the masters' documents say, so that a clan's map need not read them all.
visited = Table(
    "eyrie_visited",
    metadata,
    user_column(primary_key=True, exported=False),
    Column("site", Text, primary_key=True),
)


def noting_visits(change: Change) -> Change:
    """Add a row when the change ends a first visit. Nobody is told of one to the last site."""

    def noting(deed: Deed) -> DeedOutcome | None:
        known = {LAST_SITE, *deed.master.travels.visits}
        outcome = change(deed)
        for site in deed.master.travels.visits.keys() - known:
            deed.connection.execute(insert(visited).values(user_id=deed.user, site=site))
        return outcome

    return noting


def _sites_of(connection: Connection, clan: str) -> set[str]:
    theirs = visited.c.user_id.in_(select(members.c.user_id).where(members.c.clan == clan))
    return set(connection.scalars(select(visited.c.site).where(theirs).distinct()))


def shared_with(connection: Connection, user: str) -> set[str]:
    membership = membership_of(connection, user)
    return set() if membership is None else _sites_of(connection, membership.clan)


def count_shared(connection: Connection, clan: str) -> int:
    return len(_sites_of(connection, clan))
