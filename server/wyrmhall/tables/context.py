"""What the tables of one node are given to work with."""

from dataclasses import dataclass, field

from wyrmhall.background import Background
from wyrmhall.bots.workers import Workers
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.health.monitor import Health
from wyrmhall.settings import Settings
from wyrmhall.tables.loadouts import Loadouts
from wyrmhall.tables.peers import Peers
from wyrmhall.tables.rows import TableRows


@dataclass(frozen=True, slots=True)
class TableContext:
    settings: Settings
    clock: Clock
    background: Background
    cluster: Cluster
    rows: TableRows
    workers: Workers
    health: Health
    peers: Peers
    loadouts: Loadouts = field(default_factory=Loadouts)
