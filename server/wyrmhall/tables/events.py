"""The stored events that tables publish."""

from msgspec import Struct

from wyrmhall.match.origin import Origin
from wyrmhall_protocol.documents import Listing


class TableClosed(Struct):
    """A match has finished or been aborted. It is published when spectators may know that."""

    listing: Listing
    origin: Origin
    teams: list[list[int]]
    ready: list[int]
    """The seats that had passed the ready check."""
