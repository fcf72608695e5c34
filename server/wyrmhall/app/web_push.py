"""Builds Web Push."""

from collections.abc import Sequence

from wyrmhall.app.parts import Parts
from wyrmhall.features.web_push.courier import Courier
from wyrmhall.features.web_push.deliveries import Deliveries
from wyrmhall.features.web_push.feature import WebPushFeature
from wyrmhall.features.web_push.services import PushServices
from wyrmhall.features.web_push.subscriptions import Subscriptions
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    settings, clock, store, cluster = core.settings, core.clock, core.store, core.cluster

    async def signed_in(token_hashes: Sequence[str]) -> set[str]:
        holders = await parts.accounts.holders_of(token_hashes)
        return {token_hash for token_hash, holder in holders.items() if not holder.banned}

    services = PushServices(settings.push_hosts)
    subscriptions = Subscriptions(clock, store, signed_in)
    courier = Courier(clock, store, services, settings.public_url)
    deliveries = Deliveries(
        clock, core.background, store, core.timers, cluster, parts.inbox, subscriptions, courier
    )
    feature = WebPushFeature(settings, clock, cluster, services, subscriptions, courier, deliveries)
    return [feature.declare()]
