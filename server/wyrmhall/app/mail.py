"""Builds mail, if the operator has named an SMTP server."""

import logging
from urllib.parse import urlsplit

from wyrmhall.app.parts import Parts
from wyrmhall.features.mail.digests import Digests
from wyrmhall.features.mail.feature import MailFeature, without_mail
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.limits import MailLimits
from wyrmhall.features.mail.links import Links
from wyrmhall.features.mail.own_address import OwnAddress
from wyrmhall.features.mail.resets import Resets
from wyrmhall.features.mail.smtp import Smtp
from wyrmhall.features.mail.smtp_settings import parse_sender, parse_smtp
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.server import local_url

log = logging.getLogger(__name__)


def build(parts: Parts) -> list[Feature]:
    core, accounts = parts.core, parts.accounts
    settings, clock, store, timers = core.settings, core.clock, core.store, core.timers
    if not settings.smtp:
        return [without_mail()]
    own_url = settings.public_url or local_url(settings.host, settings.port)
    sender = parse_sender(settings.mail_from, urlsplit(own_url).hostname or "")
    smtp = Smtp(parse_smtp(settings.smtp), sender, clock)
    if not (settings.public_url or settings.lan):
        log.warning("links in e-mail lead to %s; give another address as --public-url", own_url)
    letters = Letters(lambda: (core.info().get("url") or own_url).rstrip("/"))
    links = Links(clock, store, timers, smtp, letters)
    digests = Digests(clock, store, timers, smtp, letters, parts.inbox)
    limits, online = MailLimits(core.cluster, settings), core.gateway.online
    own = OwnAddress(clock, store, online, links, digests, limits, accounts.check_password)
    resets = Resets(store, core.events, parts.users, links, limits, accounts.recover)
    return [MailFeature(own, resets, links, digests).declare()]
