"""What a table's actor is given to work with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from wyrmhall.background import Background
from wyrmhall.cluster import Cluster
from wyrmhall.pulse import Pulse
from wyrmhall.settings import Settings
from wyrmhall.store import Store
from wyrmhall.tables.workers import Workers
from wyrmhall_protocol.errors import Refusal

Answer = dict[str, Any] | Refusal
Done = Callable[[Answer], None]
"""Called once, at its place among the table's updates. A body's `seq` is the caller's head."""


@dataclass(slots=True)
class Services:
    settings: Settings
    store: Store
    cluster: Cluster
    workers: Workers
    background: Background
    pulse: Pulse
    on_unready: list[Callable[[str, list[str]], Awaitable[None]]] = field(default_factory=list)
    """Told of a queued table that failed its ready check, and of the users not at fault."""
