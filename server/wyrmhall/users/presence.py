"""Who seems online to whom. Whatever shows that outside a table must ask here."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from wyrmhall.cluster import Cluster
from wyrmhall.store.store import Store
from wyrmhall.users.blocks import blockers_among
from wyrmhall.users.preferences import closed_to


def hidden_from(connection: Connection, viewer: str, others: Collection[str]) -> set[str]:
    """Those of the others who must seem offline to the viewer."""
    blockers = blockers_among(connection, viewer, others)
    return blockers | closed_to(connection, viewer, others, "presence")


async def seen_online(
    store: Store, cluster: Cluster, viewer: str, others: Sequence[str]
) -> list[str]:
    online = await cluster.online([*dict.fromkeys(others)])
    hidden = await store.read(lambda connection: hidden_from(connection, viewer, online))
    return [user for user in online if user not in hidden]
