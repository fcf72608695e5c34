"""Builds what is there for bots and research: the ladder and the export."""

from wyrmhall.app.parts import Parts
from wyrmhall.features.exports.feature import ExportsFeature
from wyrmhall.features.ladder.feature import LadderFeature
from wyrmhall.features.ladder.results import Results
from wyrmhall.features.ladder.rows import LadderRows
from wyrmhall.features.ladder.seating import Seating
from wyrmhall.features.ladder.umpire import Umpire
from wyrmhall.features.privacy.pending import without_erased_names
from wyrmhall.gateway.feature import Feature


def build(parts: Parts) -> list[Feature]:
    core = parts.core
    settings, clock, store, cluster = core.settings, core.clock, core.store, core.cluster
    rows, results = LadderRows(store), Results(clock, settings.ladder_pause_ms)
    workers, online = core.tables.workers, core.gateway.online
    seating = Seating(settings, clock, store, rows, parts.opener, parts.quota, workers, online)
    umpire = Umpire(core.tables, store, core.router, core.health.uptime, results)
    ladder = LadderFeature(settings, clock, core.timers, cluster, rows, seating, umpire, results)
    exports = ExportsFeature(settings, clock, store, cluster, without_erased_names)
    return [ladder.declare(), exports.declare()]
