"""Builds the features that reach a user whose page is closed."""

import logging
from collections.abc import Sequence
from urllib.parse import urlsplit

from wyrmhall.app.parts import Parts
from wyrmhall.features.mail.digests import Digests
from wyrmhall.features.mail.feature import MailFeature, without_mail
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.limits import MailLimits
from wyrmhall.features.mail.links import Links
from wyrmhall.features.mail.notices import Notices
from wyrmhall.features.mail.own_address import OwnAddress
from wyrmhall.features.mail.resets import Resets
from wyrmhall.features.mail.smtp import Smtp
from wyrmhall.features.mail.smtp_settings import parse_sender, parse_smtp
from wyrmhall.features.web_push.courier import Courier
from wyrmhall.features.web_push.deliveries import Deliveries
from wyrmhall.features.web_push.feature import WebPushFeature
from wyrmhall.features.web_push.services import PushServices
from wyrmhall.features.web_push.subscriptions import Subscriptions
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.server import local_url

log = logging.getLogger(__name__)


def build(parts: Parts) -> list[Feature]:
    return [*_web_push(parts), *_mail(parts)]


def _web_push(parts: Parts) -> list[Feature]:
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


def _mail(parts: Parts) -> list[Feature]:
    core, accounts = parts.core, parts.accounts
    settings, clock, store, timers = core.settings, core.clock, core.store, core.timers
    if not settings.smtp:
        return [without_mail()]
    own_url = settings.public_url or local_url(settings.host, settings.port)
    sender = parse_sender(settings.mail_from, urlsplit(own_url).hostname or "", settings.hall_name)
    smtp = Smtp(parse_smtp(settings.smtp), sender, clock)
    if not (settings.public_url or settings.lan):
        log.warning("links in e-mail lead to %s; give another address as --public-url", own_url)
    letters = Letters(lambda: (core.info().get("url") or own_url).rstrip("/"), settings.hall_name)
    links = Links(clock, store, timers, smtp, letters)
    digests = Digests(clock, store, timers, smtp, letters, parts.inbox)
    limits, online = MailLimits(core.cluster, settings), core.gateway.online
    notices = Notices(clock, store, timers, smtp, letters)
    own = OwnAddress(clock, store, online, links, digests, notices, limits, accounts.check_password)
    resets = Resets(store, core.events, parts.users, links, limits, accounts.recover)
    return [MailFeature(own, resets, links, digests).declare()]
