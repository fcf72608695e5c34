"""Builds the caster's desk."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.desk.feature import DeskFeature
from wyrmhall.features.desk.footage import Footage
from wyrmhall.features.tournaments.pages.cache import TournamentPages
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core, gateway = parts.core, parts.core.gateway

    async def token_is_valid(token_hash: str) -> bool:
        holder = (await parts.accounts.holders_of([token_hash])).get(token_hash)
        return holder is not None and not holder.banned

    feature = DeskFeature(
        core.settings,
        core.clock,
        core.background,
        core.store,
        core.cluster,
        gateway.online,
        gateway.streams,
        Footage(core.tables, parts.listings, core.router, gateway.fanout, parts.casts),
        TournamentPages(core.clock, core.store).pushed,
        token_is_valid,
    )
    return [feature.declare()]
