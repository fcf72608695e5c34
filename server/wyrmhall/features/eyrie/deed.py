"""What the rules are given to change a master with."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection

from wyrmhall.engine import Random
from wyrmhall.features.eyrie.master import Master
from wyrmhall_protocol.topics.eyrie import DeedOutcome


@dataclass(frozen=True, slots=True)
class Deed:
    user: str
    master: Master
    now: int
    random: Random
    """From a secret that is made for this deed and never stored, so nothing can be foreseen."""
    connection: Connection
    """For a clan's rows, which change in the same transaction."""


Change = Callable[[Deed], DeedOutcome | None]
"""It changes `master` in place, on the store's thread. If it raises, nothing is stored."""
