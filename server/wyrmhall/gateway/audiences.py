"""Every table that is watched on this node, and who is present at each."""

import asyncio
from itertools import islice

from wyrmhall.background import settle
from wyrmhall.cluster.messages import TablePush, Update, Watchers, WatchersChanged
from wyrmhall.gateway.channel import Broadcast, Channel, Then, Watcher
from wyrmhall.gateway.viewer import Viewer
from wyrmhall.tables.router import Router
from wyrmhall.tables.services import Services
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.pushes import Presence

_TABLES_A_BATCH = 500
_DROPPED_AT_ONCE = 16


class Audiences:
    def __init__(self, services: Services) -> None:
        self._cluster = cluster = services.cluster
        self._max_watches = services.settings.watches_per_user
        self.router = Router(services, self)
        self._channels: dict[str, Channel] = {}
        self._changed_here: set[str] = set()
        self._changed_anywhere: set[str] = set()
        cluster.subscribe(TablePush, self._push)
        cluster.subscribe(WatchersChanged, self._watchers_changed)
        cluster.on_gone.append(lambda _: self._changed_anywhere.update(self._channels))
        cluster.on_rejoin.append(lambda: self._changed_here.update(self._channels))

    async def watch(self, viewer: Viewer, table: str, since: int | None = None) -> Watcher:
        """Returns once the viewer has been sent its snapshot."""
        if viewer.closed:
            raise Refusal("unavailable", "the connection has closed")
        watcher = self._watcher(viewer, table)
        shown: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()
        watcher.channel.look(watcher, since, settle(shown))
        if refusal := await shown:
            if not watcher.seq:
                self.unwatch(viewer, table)
            raise Refusal(refusal.code, refusal.message)
        return watcher

    def keep_watching(self, viewer: Viewer, table: str) -> None:
        """Watch a table that is known to exist, trying again until its snapshot comes."""
        if not viewer.closed:
            watcher = self._watcher(viewer, table)
            watcher.channel.refresh(watcher)

    def _watcher(self, viewer: Viewer, table: str) -> Watcher:
        if watcher := viewer.watching.get(table):
            return watcher
        if len(viewer.watching) >= self._max_watches:
            # Many clients never unwatch. Finished tables would otherwise pile up without end.
            ended = (other for other, each in viewer.watching.items() if each.channel.over)
            for other in list(islice(ended, _DROPPED_AT_ONCE)):
                self.unwatch(viewer, other)
        if (channel := self._channels.get(table)) is None:
            channel = self._channels[table] = Channel(table, self.router, self._note)
        return channel.add(viewer)

    def unwatch(self, viewer: Viewer, table: str) -> None:
        if watcher := viewer.watching.get(table):
            channel = watcher.channel
            channel.remove(watcher)
            if not channel.players and not channel.spectators:
                del self._channels[table]

    def leave(self, viewer: Viewer) -> None:
        viewer.closed = True
        for table in list(viewer.watching):
            self.unwatch(viewer, table)

    @staticmethod
    def caught_up(viewer: Viewer) -> None:
        viewer.behind = False
        for watcher in list(viewer.watching.values()):
            if watcher in watcher.channel.stale:
                watcher.channel.refresh(watcher)

    @staticmethod
    def reach(viewer: Viewer, table: str, seq: int, then: Then) -> None:
        """Call `then` once the viewer has seen `seq`, if it watches the table at all."""
        watcher = viewer.watching.get(table)
        if watcher is None or (watcher.in_step and watcher.seq >= seq):
            then(None)
        else:
            watcher.channel.look(watcher, watcher.seq or None, then)

    def update(self, update: Update) -> None:
        if channel := self._channels.get(update.table):
            channel.update(update)

    def check(self, table: str, heads: tuple[int, int]) -> None:
        if channel := self._channels.get(table):
            channel.check(heads)

    def lost(self, table: str) -> None:
        if (channel := self._channels.get(table)) and not channel.over:
            channel.lost()

    def follows(self, table: str) -> bool:
        channel = self._channels.get(table)
        return channel is not None and not channel.over

    def _push(self, push: TablePush) -> None:
        if channel := self._channels.get(push.table):
            author = push.message["user"]["id"] if push.message["type"] == "chat" else None
            deliver = channel.to_players if push.for_players else channel.to_spectators
            deliver(Broadcast(push.message, author=author))

    def tick(self) -> None:
        """Try again for the viewers whose snapshot could not be had."""
        self.router.tick()
        for table, channel in list(self._channels.items()):
            if channel.stale:
                channel.heal()
            elif not channel.over and not self.router.reaches(table):
                channel.lost()

    def _note(self, table: str) -> None:
        self._changed_here.add(table)

    def _watchers_changed(self, message: WatchersChanged) -> None:
        self._changed_anywhere.update(filter(self._channels.__contains__, message.tables))

    async def present(self, table: str) -> Watchers:
        """Who watches a table: exactly on this node, and as of their last batch on others."""
        await self._report([table])
        return (await self._cluster.watchers([table]))[table]

    async def _report(self, tables: list[str]) -> None:
        for table in tables:
            channel = self._channels.get(table)
            self._cluster.set_watchers(table, channel.local_watchers() if channel else None)
        await self._cluster.flush()

    async def share_presence(self) -> None:
        """Tell the cluster who has come and gone here, and the viewers here who has anywhere."""
        if changed := list(self._changed_here):
            self._changed_here.clear()
            await self._report(changed)
            self._cluster.broadcast(WatchersChanged(changed))
        tables, self._changed_anywhere = list(self._changed_anywhere), set()
        try:
            while tables:
                await self._push_presence(tables[-_TABLES_A_BATCH:])
                del tables[-_TABLES_A_BATCH:]
                await asyncio.sleep(0)
        finally:
            self._changed_anywhere.update(tables)

    async def _push_presence(self, tables: list[str]) -> None:
        for table, watchers in (await self._cluster.watchers(tables)).items():
            channel = self._channels.get(table)
            if channel is None or channel.presence == watchers:
                continue
            channel.presence = watchers
            connected, watching = list(watchers.seats), watchers.spectators
            push = Presence(type="presence", table=table, connected=connected, watching=watching)
            broadcast = Broadcast(push)
            channel.to_players(broadcast)
            if channel.spectators:
                channel.to_spectators(broadcast)
