"""Builds the feature of challenges."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.challenges.feature import ChallengesFeature
from wyrmhall.features.challenges.following import Following
from wyrmhall.features.challenges.gathering import Gathering
from wyrmhall.features.challenges.limits import ChallengeLimits
from wyrmhall.features.challenges.news import News
from wyrmhall.features.challenges.reviews import Reviews
from wyrmhall.features.challenges.rows import ChallengeRows
from wyrmhall.features.challenges.sending import Sending
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core, users = parts.core, parts.users
    settings, clock, store, timers = core.settings, core.clock, core.store, core.timers
    router, fanout = core.router, core.gateway.fanout
    rows, news = ChallengeRows(store), News(parts.inbox, core.gateway.online)
    limits = ChallengeLimits(settings, core.cluster)
    sending = Sending(
        settings, clock, store, timers, users, parts.opener, parts.quota, limits, news
    )
    reviews = Reviews(clock, store, timers, router, rows, news)
    gathering = Gathering(store, router, fanout.presence, news)
    following = Following(core.background, router, users, rows, reviews, gathering, limits.readies)
    return [ChallengesFeature(clock, router, fanout, rows, sending, reviews, following).declare()]
