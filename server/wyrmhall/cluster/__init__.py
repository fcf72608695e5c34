"""What nodes share and may forget: leases, messages and presence. In one process, or Redis."""

from wyrmhall.clock import Clock
from wyrmhall.cluster.base import Cluster
from wyrmhall.cluster.local import LocalCluster
from wyrmhall.settings import Settings

__all__ = ["Cluster", "make_cluster"]


def make_cluster(settings: Settings, clock: Clock) -> Cluster:
    if not settings.redis:
        return LocalCluster(clock, settings.lease_ms)
    # Imported late: the Redis client is slow to load, and one node does without it.
    from wyrmhall.cluster.redis import RedisCluster

    sqlite = settings.database_url.startswith("sqlite")
    return RedisCluster(settings.redis, clock, settings.lease_ms, sqlite)
