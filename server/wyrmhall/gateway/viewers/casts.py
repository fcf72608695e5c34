"""Shows a table's open hands to a viewer on behalf of a caster, for as long as they may cast."""

from collections.abc import Collection

from sqlalchemy import false, select

from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.viewer import Subscription, Viewer
from wyrmhall.match.viewpoint import not_a_caster
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import users


class Casts:
    """A table knows whom it names. It does not know who has been banned or deleted since."""

    def __init__(self, store: Store, router: Router, fanout: Fanout) -> None:
        self._store = store
        self._router = router
        self._fanout = fanout
        self._open: dict[Subscription, str] = {}
        """The table of each subscription with open hands."""

    async def watch(
        self, viewer: Viewer, table: str, caster: str, since: int | None = None
    ) -> Subscription:
        """As `Fanout.watch`. A viewer that is refused keeps any view that it has."""
        await self.released(table, caster)
        subscription = await self._fanout.watch(viewer, table, since, caster=caster)
        self._open[subscription] = table
        return subscription

    async def released(self, table: str, caster: str) -> int:
        """The last entry that the delay lets this caster see. Anyone else is refused."""
        seen = await self._router.ask(None, GetSnapshot(table, caster=caster))
        # A node of 0.1.0 answers as to a spectator. It runs no table that has casters.
        if not seen.open_hands or not await self._members([caster]):
            raise not_a_caster()
        return seen.seq

    async def review(self) -> None:
        """End the view of each caster who has been banned or deleted, or was a guest."""
        self._open = {each: table for each, table in self._open.items() if _lasts(each, table)}
        watching = list(self._open.items())
        members = await self._members({each.caster for each, _ in watching if each.caster})
        for each, table in watching:
            if each.caster not in members and _lasts(each, table):
                self._fanout.unwatch(each.viewer, table)
                each.viewer.turned_away()

    async def _members(self, ids: Collection[str]) -> set[str]:
        found: set[str] = set()
        for some in chunks(list(ids)):
            unbanned = select(users.c.id).where(users.c.id.in_(some), users.c.banned == false())
            found.update(await self._store.fetch_column(unbanned))
        return found


def _lasts(subscription: Subscription, table: str) -> bool:
    return subscription.viewer.watching.get(table) is subscription
