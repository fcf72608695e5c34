"""Builds the features of games over days."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.holidays.feature import HolidaysFeature
from wyrmhall.features.standing.feature import StandingFeature
from wyrmhall.features.turns.feature import TurnsFeature
from wyrmhall.features.turns.notices import TurnNotices
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core, inbox = parts.core, parts.inbox
    settings, clock, store, router = core.settings, core.clock, core.store, core.router
    online, presence = core.gateway.online, core.gateway.fanout.presence
    notices = TurnNotices(clock, store, core.timers, inbox)
    return [
        TurnsFeature(store, core.health.uptime, router, presence, notices).declare(),
        StandingFeature(settings, core.cluster, router).declare(),
        HolidaysFeature(
            settings, clock, store, core.events, online, router, parts.listings
        ).declare(),
    ]
