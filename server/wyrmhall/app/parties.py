"""Builds parties, and the queues that they can join."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.matchmaking.slow.feature import SlowQueueFeature
from wyrmhall.features.parties.feature import PartiesFeature
from wyrmhall.features.parties.invitations import Invitations
from wyrmhall.features.parties.membership import Membership
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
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
