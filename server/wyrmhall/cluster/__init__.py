"""Presence, queues, leases and the relay: in one process, or in Redis."""

from wyrmhall.cluster.base import Cluster
from wyrmhall.cluster.local import LocalCluster
from wyrmhall.settings import Settings

__all__ = ["Cluster", "make_cluster"]


def make_cluster(settings: Settings) -> Cluster:
    if not settings.redis:
        return LocalCluster(settings.lease_ms)
    # Imported late: the Redis client is slow to load, and one node does without it.
    from wyrmhall.cluster.redis import RedisCluster

    return RedisCluster(settings.redis, settings.lease_ms)
