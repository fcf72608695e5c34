"""Builds the inbox and rematches."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.challenges.rows import ChallengeRows
from wyrmhall.features.inbox.delivery import Delivery
from wyrmhall.features.inbox.feature import InboxFeature
from wyrmhall.features.inbox.tidying import Tidying
from wyrmhall.features.rematches.feature import RematchesFeature
from wyrmhall.features.rematches.offers import Offers
from wyrmhall.features.rematches.rows import OfferRows
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core, inbox = parts.core, parts.inbox
    settings, store, cluster, router = core.settings, core.store, core.cluster, core.router
    online, fanout = core.gateway.online, core.gateway.fanout
    delivery, rows = Delivery(core.background, online, inbox), OfferRows(store, inbox)
    offers = Offers(settings, core.clock, store, core.timers, online, router, inbox, rows)
    was_challenge = ChallengeRows(store).made_the_table
    return [
        InboxFeature(settings, cluster, inbox, delivery, Tidying(inbox)).declare(),
        RematchesFeature(
            store, cluster, router, parts.opener, parts.quota, fanout, offers, was_challenge
        ).declare(),
    ]
