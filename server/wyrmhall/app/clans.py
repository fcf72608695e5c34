"""Builds clans."""

from wyrmhall.app.parts import Parts
from wyrmhall.core import Core
from wyrmhall.features.clans.accounts import AccountChanges
from wyrmhall.features.clans.applications import Applications
from wyrmhall.features.clans.chat import ClanChatFeature
from wyrmhall.features.clans.feature import ClansFeature
from wyrmhall.features.clans.lines import Lines
from wyrmhall.features.clans.news import News
from wyrmhall.features.clans.policing import Policing
from wyrmhall.features.clans.roster import Roster
from wyrmhall.gateway.feature import Feature
from wyrmhall.users.inbox import Inbox


def build(parts: Parts) -> list[Feature]:
    core, require_voice = parts.core, parts.moderation.require_voice
    settings, store, cluster, roster = core.settings, core.store, core.cluster, _roster(core)
    lines = Lines(core.clock, roster.news, limited=not settings.no_rate_limits)
    return [
        ClansFeature(settings, store, cluster, parts.users, roster, require_voice).declare(),
        ClanChatFeature(settings, store, cluster, lines, require_voice).declare(),
    ]


def account_changes(core: Core) -> AccountChanges:
    """For accounts, which is built before clans."""
    return AccountChanges(_roster(core))


def policing(core: Core) -> Policing:
    """For moderation, which is built before clans."""
    roster = _roster(core)
    return Policing(roster, Lines(core.clock, roster.news))


def _roster(core: Core) -> Roster:
    news = News(core.cluster, core.gateway.online, Inbox(core.clock, core.store, core.events))
    return Roster(core.clock, core.events, news, Applications(core.clock, news))
