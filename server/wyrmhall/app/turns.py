"""Builds the features of turns."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.turns.feature import TurnsFeature
from wyrmhall.features.turns.notices import TurnNotices
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    notices = TurnNotices(core.clock, core.store, core.timers, parts.inbox)
    presence = core.gateway.fanout.presence
    return [TurnsFeature(core.store, core.health.uptime, core.router, presence, notices).declare()]
