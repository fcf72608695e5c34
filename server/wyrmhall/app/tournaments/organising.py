"""Builds the making and entering of tournaments."""

from sqlalchemy import Connection

from wyrmhall.app.parts import Parts
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.moderation.authority import Authority
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.order import Order
from wyrmhall.features.tournaments.changes import Changes
from wyrmhall.features.tournaments.organising.feature import OrganisingFeature
from wyrmhall.features.tournaments.organising.limits import Rates
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.features.tournaments.organising.roster import RatingsIn
from wyrmhall.gateway.feature import Feature


def build(parts: Parts, changes: Changes, ratings_in: RatingsIn) -> list[Feature]:
    core, voice = parts.core, parts.moderation.require_voice
    settings, store, cluster = core.settings, core.store, core.cluster
    log = ModerationLog(store, core.clock)

    def log_moderator(connection: Connection, moderator: str, action: str, detail: str) -> None:
        log.add(connection, Order(Authority(moderator), action, detail), detail=detail)

    office = Office(store, changes, Rates(cluster, settings), ratings_in, voice, log_moderator)
    news, guesses = News(parts.inbox, core.events, core.gateway.online), Guesses(cluster, settings)
    return [OrganisingFeature(settings, core.events, parts.users, guesses, office, news).declare()]
