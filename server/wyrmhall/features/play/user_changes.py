"""What a ban or a new name does to a user's unfinished tables."""

from dataclasses import dataclass

from wyrmhall.cluster import Cluster
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import Call, RefreshNames
from wyrmhall.tables.refreshing import NameChanged, ask_all, refresh_users
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import UserBanned, UserRenamed
from wyrmhall_protocol.topics.play import Resign


@dataclass(frozen=True, slots=True)
class UserChanges:
    cluster: Cluster
    users: UserDirectory
    listings: Listings
    router: Router

    async def banned(self, event: UserBanned) -> None:
        """Resigning also frees a waiting seat and cancels a host's table, on any release's node."""
        account = await self.users.by_id(event.user)
        if account is not None and account.banned:
            tables = await self.listings.unfinished(event.user)
            await ask_all(self.router, account.user, [Resign(0, table) for table in tables])

    async def renamed(self, event: UserRenamed) -> None:
        tables = await self.listings.unfinished(event.user)
        await refresh_users(self.cluster, self.router, event.user, tables)

    def name_changed(self, message: NameChanged) -> None:
        for actor in self.router.local.actors.values():
            table = actor.table
            if table is None or not (
                table.match.reserved or table.match.casters or table.match.result
            ):
                continue
            if message.user in table.match.users() or message.user in table.inherited:
                actor.submit(Call(None, RefreshNames(actor.id), lambda _: None))
