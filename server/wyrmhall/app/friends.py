"""Builds the features of friends and profiles."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.friends.feature import FriendsFeature
from wyrmhall.features.friends.links import FriendLinks
from wyrmhall.features.profiles.feature import ProfilesFeature
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core, users = parts.core, parts.users
    settings, store, cluster = core.settings, core.store, core.cluster
    links = FriendLinks(parts.inbox, cluster)
    return [
        FriendsFeature(settings, core.clock, store, cluster, users, links).declare(),
        ProfilesFeature(
            settings, store, cluster, users, parts.accounts.authenticate, parts.ratings.ratings_of
        ).declare(),
    ]
