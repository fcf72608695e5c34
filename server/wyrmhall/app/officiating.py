"""Builds what an organiser can do at a table."""

from sqlalchemy import Connection

from wyrmhall.app.parts import Parts
from wyrmhall.features.officiating.feature import OfficiatingFeature
from wyrmhall.features.officiating.organisers import Organisers
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.organising.authority import table_organisers
from wyrmhall.gateway.feature import Feature
from wyrmhall.store.store import Store
from wyrmhall_protocol.errors import Refusal


def organisers(store: Store) -> Organisers:
    return Organisers(store, _of_tournament)


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    feature = OfficiatingFeature(
        core.settings, core.cluster, core.router, organisers(core.store), parts.moderation
    )
    return [feature.declare()]


def _of_tournament(connection: Connection, tournament: str) -> set[str]:
    try:
        return table_organisers(connection, head_of(connection, tournament))
    except Refusal:
        # A table can outlive its tournament.
        return set()
