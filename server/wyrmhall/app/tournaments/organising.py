"""Builds the making and entering of tournaments."""

from collections.abc import Sequence

from sqlalchemy import Connection

from wyrmhall.app.parts import Parts
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.features.moderation.authority import Authority
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.order import Order
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.features.tournaments.changes import Changes
from wyrmhall.features.tournaments.organising.feature import OrganisingFeature
from wyrmhall.features.tournaments.organising.limits import Rates
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core, voice = parts.core, parts.moderation.require_voice
    settings, store, cluster = core.settings, core.store, core.cluster
    ratings, log = RatingRows(store), ModerationLog(store, core.clock)
    changes = Changes(core.clock, core.timers)

    def ratings_in(connection: Connection, game: str, ids: Sequence[str]) -> dict[str, int]:
        return {user: skill.rating for user, skill in ratings.read(connection, game, ids).items()}

    def log_moderator(connection: Connection, moderator: str, action: str, detail: str) -> None:
        log.add(connection, Order(Authority(moderator), action, detail), detail=detail)

    office = Office(store, changes, Rates(cluster, settings), ratings_in, voice, log_moderator)
    news, guesses = News(parts.inbox, core.gateway.online), Guesses(cluster, settings)
    return [OrganisingFeature(settings, core.events, parts.users, guesses, office, news).declare()]
