"""Builds the features of holidays."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.holidays.feature import HolidaysFeature
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    return [
        HolidaysFeature(
            core.settings,
            core.clock,
            core.store,
            core.events,
            core.gateway.online,
            core.router,
            parts.listings,
            parts.inbox,
        ).declare()
    ]
