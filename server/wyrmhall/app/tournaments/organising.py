"""Builds the making and entering of tournaments."""

from collections.abc import Sequence

from sqlalchemy import Connection

from wyrmhall.app.parts import Parts
from wyrmhall.clock import HOUR_MS
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.features.ratings.skill import NEWCOMER
from wyrmhall.features.tournaments.changes import Changes
from wyrmhall.features.tournaments.organising.controls import Controls
from wyrmhall.features.tournaments.organising.creation import Creation
from wyrmhall.features.tournaments.organising.entries import Entries
from wyrmhall.features.tournaments.organising.news import News
from wyrmhall.features.tournaments.organising.office import Office
from wyrmhall.gateway.feature import Feature
from wyrmhall_protocol.topics import organising, tournaments


def build(parts: Parts) -> list[Feature]:
    core = parts.core

    async def pending(*_):  # type: ignore[no-untyped-def]
        raise NotImplementedError

    def ratings_in(connection: Connection, game: str, ids: Sequence[str]) -> dict[str, int]:
        skills = RatingRows(core.store).read(connection, game, ids)
        return {user: skills.get(user, NEWCOMER).rating for user in ids}

    office = Office(core.store, Changes(core.clock, core.timers), ratings_in)
    news = News(parts.inbox, core.gateway.online)
    rate = RateLimit(core.cluster, core.settings, "entries", 120, HOUR_MS, "entries an hour")
    guesses = Guesses(core.cluster, core.settings)
    entries = Entries(office, news, guesses, rate, parts.moderation.require_voice)
    names = [
        name
        for name in vars(organising)
        if name.startswith("Tournament") and name != "TournamentId"
    ]
    return [
        Feature(
            requests={
                **{getattr(organising, name): pending for name in names},
                organising.TournamentCreate: Creation(core.settings, office).create,
                organising.TournamentStart: Controls(office).start,
                tournaments.TournamentJoin: entries.join,
                tournaments.TournamentWithdraw: entries.withdraw,
            }
        )
    ]
