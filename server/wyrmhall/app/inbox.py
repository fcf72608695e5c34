"""Builds the features of inbox."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.inbox.feature import InboxFeature
from wyrmhall.features.rematches.feature import RematchesFeature
from wyrmhall.features.rematches.offers import Offers
from wyrmhall.features.rematches.rows import OfferRows
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    store, router, online, fanout = (
        core.store,
        core.router,
        core.gateway.online,
        core.gateway.fanout,
    )
    offers = Offers(core.settings, core.clock, store, core.timers, online, router, OfferRows(store))
    return [
        InboxFeature(online, parts.inbox).declare(),
        RematchesFeature(
            core.background, store, core.cluster, router, parts.opener, parts.quota, fanout, offers
        ).declare(),
    ]
