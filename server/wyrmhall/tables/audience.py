"""What the tables need of this node's viewers."""

from typing import Protocol

from wyrmhall.match.views import Update
from wyrmhall.tables.messages import Seqs


class Audience(Protocol):
    def update(self, update: Update) -> None: ...

    def catch_up(self, table: str, latest: Seqs) -> None:
        """Send a snapshot to any viewer who has missed an update up to these."""

    def resync(self, table: str) -> None:
        """Ask for new snapshots, because the table's updates have stopped coming to this node."""

    def follows(self, table: str) -> bool:
        """Whether anyone here waits for more of the table."""
