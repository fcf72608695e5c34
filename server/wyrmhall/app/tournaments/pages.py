"""Builds what is shown of tournaments."""

from functools import partial

from wyrmhall.app.parts import Parts
from wyrmhall.clock import MINUTE_MS
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.tournaments.pages.cache import TournamentPages
from wyrmhall.features.tournaments.pages.downloads import DOWNLOADS_PER_MINUTE, Downloads
from wyrmhall.features.tournaments.pages.feature import READS_PER_MINUTE, TournamentPagesFeature
from wyrmhall.features.tournaments.pages.followers import Followers
from wyrmhall.features.tournaments.pages.routes import TournamentRoutes
from wyrmhall.gateway.feature import Feature
from wyrmhall.tables.replay_files import revealed_replay


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    settings, clock, store = core.settings, core.clock, core.store
    pages, rate = TournamentPages(clock, store), partial(RateLimit, core.cluster, settings)
    reads = rate("tournament-reads", READS_PER_MINUTE, MINUTE_MS, "looks at tournaments a minute")
    files = rate("tournament-files", DOWNLOADS_PER_MINUTE, MINUTE_MS, "downloads a minute")
    replay_of = partial(revealed_replay, parts.listings, core.tables)
    feature = TournamentPagesFeature(
        settings.tick_ms,
        store,
        reads,
        Followers(pages),
        TournamentRoutes(clock, store, parts.users, pages, parts.accounts.authenticate),
        Downloads(clock, store, pages, files, replay_of, settings.public_url),
    )
    return [feature.declare()]
