"""How much one user can do with tournaments."""

from functools import partial

from wyrmhall.clock import HOUR_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.settings import Settings
from wyrmhall_protocol.fields import DAY_MS

MAX_UNFINISHED = 20
"""Tournaments that one user organises."""
MAX_ENTRIES = 50
"""Unfinished tournaments in which one user plays."""
MOST_DAYS_AHEAD = 366


class Rates:
    def __init__(self, cluster: Cluster, settings: Settings) -> None:
        rate = partial(RateLimit, cluster, settings)
        self.created = rate("tournaments", 30, DAY_MS, "new tournaments a day")
        self.changes = rate("tournament_changes", 300, HOUR_MS, "changes to tournaments an hour")
        self.news = rate("tournament_news", 20, HOUR_MS, "announcements an hour")
        self.substitutes = rate("substitutes", 30, HOUR_MS, "substitutions an hour")
        self.battles = rate("battles", 3, DAY_MS, "battles a day between two clans")
        self.times = rate("suggested_times", 10, HOUR_MS, "suggested times an hour")
