"""What users bring to a game. It comes from the server's own features, and never from a client."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence

from wyrmhall.engine import Loadout
from wyrmhall_protocol.entries import Joined

Supplier = Callable[[Sequence[str]], Awaitable[Mapping[str, Loadout]]]
"""Gives the loadouts of these users, by id, and leaves out whoever has none."""


class Loadouts:
    def __init__(self) -> None:
        self.suppliers: Mapping[str, Supplier] = {}
        """By the game's id. The features declare them."""

    async def add_to(self, game: str, joins: Iterable[Joined]) -> None:
        """Put each user's loadout in their entry, unless it has one already."""
        supplier, bare = self.suppliers.get(game), [each for each in joins if each.loadout is None]
        if supplier is None or not bare:
            return
        brought = await supplier([each.user["id"] for each in bare])
        for each in bare:
            if (loadout := brought.get(each.user["id"])) is not None:
                each.loadout = dict(loadout)
