"""What users bring to a game. It comes from the server's side, and never from a client."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from importlib.metadata import entry_points
from typing import Any

import msgspec

from wyrmhall.engine import Loadout
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.entries import Joined, canonical
from wyrmhall_protocol.errors import Refusal

GROUP = "wyrmhall.loadouts"
MAX_BYTES = 16 * 1024
WAIT_SECONDS = 5

Supplier = Callable[[Sequence[str]], Awaitable[Mapping[str, Loadout]]]
"""Gives the loadouts of these users, by id, and leaves out whoever has none."""

log = logging.getLogger(__name__)


class Loadouts:
    def __init__(self) -> None:
        self.suppliers: Mapping[str, Supplier] = {}
        """Those that features declare, by the game's id. A plug-in's is an entry point."""
        self._plugins = {point.name: point for point in entry_points(group=GROUP)}

    async def add_to(self, game: str, joins: Iterable[Joined]) -> None:
        """Put each user's loadout in their entry, unless it has one already."""
        bare = {each.user["id"]: each for each in joins if each.loadout is None}
        if not bare or (game not in self.suppliers and game not in self._plugins):
            return
        try:
            supplier = self.suppliers.get(game) or self._plugins[game].load()
            brought = await asyncio.wait_for(supplier(list(bare)), WAIT_SECONDS)
            for user, loadout in brought.items():
                bare[user].loadout = _as_stored(loadout)
        except Refusal:
            raise
        except Exception:
            log.exception("the supplier of loadouts for %s failed", game)
            raise unavailable("rules", "what you bring to this game could not be read") from None


def _as_stored(loadout: Loadout) -> dict[str, Any]:
    """The first deal must see just what a replay will: lists for tuples, and sorted keys."""
    if len(encoded := canonical(loadout)) > MAX_BYTES:
        raise ValueError(f"a loadout has {len(encoded)} bytes, and may have {MAX_BYTES}")
    return msgspec.json.decode(encoded, type=dict[str, Any])
