"""Builds the features of friends."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.friends.feature import FriendsFeature
from wyrmhall.features.profiles.feature import ProfilesFeature
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    store = parts.core.store
    return [
        FriendsFeature(store, parts.core.cluster).declare(),
        ProfilesFeature(
            store, parts.users, parts.accounts.authenticate, parts.ratings.ratings_of
        ).declare(),
    ]
