"""Builds the features that bring people who know each other to a table."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.challenges.feature import ChallengesFeature
from wyrmhall.features.challenges.following import Following
from wyrmhall.features.challenges.gathering import Gathering
from wyrmhall.features.challenges.limits import ChallengeLimits
from wyrmhall.features.challenges.news import News
from wyrmhall.features.challenges.reviews import Reviews
from wyrmhall.features.challenges.rows import ChallengeRows
from wyrmhall.features.challenges.sending import Sending
from wyrmhall.features.friends.feature import FriendsFeature
from wyrmhall.features.friends.links import FriendLinks
from wyrmhall.features.inbox.delivery import Delivery
from wyrmhall.features.inbox.feature import InboxFeature
from wyrmhall.features.inbox.tidying import Tidying
from wyrmhall.features.matchmaking.slow.feature import SlowQueueFeature
from wyrmhall.features.parties.feature import PartiesFeature
from wyrmhall.features.parties.invitations import Invitations
from wyrmhall.features.parties.membership import Membership
from wyrmhall.features.profiles.feature import ProfilesFeature
from wyrmhall.features.rematches.feature import RematchesFeature
from wyrmhall.features.rematches.offers import Offers
from wyrmhall.features.rematches.rows import OfferRows
from wyrmhall.features.sites.rematches import adopt_rematch
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    return [*_inbox(parts), *_friends(parts), *_challenges(parts), *_parties(parts)]


def _inbox(parts: Parts) -> list[Feature]:
    core, inbox = parts.core, parts.inbox
    settings, store, cluster, router = core.settings, core.store, core.cluster, core.router
    online, fanout = core.gateway.online, core.gateway.fanout
    delivery, rows = Delivery(core.background, online, inbox), OfferRows(store, inbox)
    offers = Offers(settings, core.clock, store, core.timers, online, router, inbox, rows)
    opener, quota = parts.opener, parts.quota
    was_challenge = ChallengeRows(store).made_the_table
    return [
        InboxFeature(settings, cluster, inbox, delivery, Tidying(inbox)).declare(),
        RematchesFeature(
            store, cluster, router, opener, quota, fanout, offers, was_challenge, adopt_rematch
        ).declare(),
    ]


def _friends(parts: Parts) -> list[Feature]:
    core, users = parts.core, parts.users
    settings, store, cluster = core.settings, core.store, core.cluster
    links = FriendLinks(parts.inbox, cluster)
    return [
        FriendsFeature(settings, core.clock, store, cluster, users, links).declare(),
        ProfilesFeature(
            settings, store, cluster, users, parts.accounts.authenticate, parts.ratings.ratings_of
        ).declare(),
    ]


def _challenges(parts: Parts) -> list[Feature]:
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


def _parties(parts: Parts) -> list[Feature]:
    core, online = parts.core, parts.core.gateway.online
    settings, clock, store, cluster = core.settings, core.clock, core.store, core.cluster
    membership = Membership(clock, core.events, Invitations(clock, parts.inbox))
    return [
        PartiesFeature(settings, store, cluster, online, parts.users, membership).declare(),
        SlowQueueFeature(
            settings,
            clock,
            store,
            core.events,
            core.timers,
            cluster,
            online,
            parts.opener,
            parts.quota,
            parts.inbox,
        ).declare(),
    ]
