"""Builds the running of tournaments."""

from collections.abc import Callable

from wyrmhall.app.parts import Parts
from wyrmhall.features.tournaments.organising.roster import RatingsIn
from wyrmhall.features.tournaments.running.feature import RunningFeature
from wyrmhall.features.tournaments.running.notices import Notices


def build(
    parts: Parts, ratings_in: RatingsIn, stop_searching: Callable[[str], None]
) -> RunningFeature:
    core = parts.core
    clock, background, store, cluster = core.clock, core.background, core.store, core.cluster
    online, fanout = core.gateway.online, core.gateway.fanout
    return RunningFeature(
        core.settings,
        clock,
        background,
        store,
        core.timers,
        cluster,
        core.health.uptime,
        core.router,
        parts.opener,
        parts.inbox,
        Notices(clock, background, store, cluster, online, fanout, stop_searching),
        ratings_in,
    )
