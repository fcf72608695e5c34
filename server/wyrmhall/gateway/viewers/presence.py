"""Who is present at each table: shared between nodes in batches, and pushed to its viewers."""

import asyncio
from collections.abc import Callable, Mapping

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.base import Interest
from wyrmhall.cluster.messages import Attendance, Message
from wyrmhall.gateway.viewers.channel import Channel
from wyrmhall.gateway.viewers.viewer import Broadcast
from wyrmhall_protocol.topics.play import Presence

_TABLES_PER_BATCH = 500
_MESSAGES_PER_TICK = 1000
"""Each table has a message of its own, unless more than this many have changed."""


class AttendanceChanged(Message, tag="WatchersChanged"):
    tables: list[str]


class PresenceTracker:
    def __init__(self, cluster: Cluster, channels: Mapping[str, Channel]) -> None:
        self._cluster = cluster
        self._channels = channels
        self._changed_here: set[str] = set()
        self._changed_anywhere: set[str] = set()
        self._lapses = cluster.lapses
        self.on_change: list[Callable[[list[str]], None]] = []
        """Called with tables at which someone has come or gone, if they are run or watched here."""
        cluster.subscribe(AttendanceChanged, self._attendance_changed)
        cluster.on_nodes_gone.append(lambda _: self._changed_anywhere.update(channels))
        cluster.on_rejoin.append(lambda: self._changed_here.update(channels))

    def note_change(self, table: str) -> None:
        self._changed_here.add(table)

    async def attendance(self, table: str) -> Attendance:
        """Who watches a table: exactly on this node, and as of their last batch on others."""
        await self._report([table])
        return (await self._cluster.attendance([table]))[table]

    async def tick(self) -> None:
        """Tell the cluster who has come and gone here, and the viewers here who has anywhere."""
        if self._lapses != self._cluster.lapses:
            # One of the messages that were lost may have been ours.
            self._lapses = self._cluster.lapses
            self._changed_here.update(self._channels)
        if changed := list(self._changed_here):
            self._changed_here.clear()
            await self._report(changed)
            for first in range(min(len(changed), _MESSAGES_PER_TICK)):
                self._tell_viewers_and_owners(changed[first::_MESSAGES_PER_TICK])
        tables, self._changed_anywhere = list(self._changed_anywhere), set()
        try:
            while tables:
                await self._announce(tables[-_TABLES_PER_BATCH:])
                del tables[-_TABLES_PER_BATCH:]
                await asyncio.sleep(0)
        finally:
            self._changed_anywhere.update(tables)

    def _tell_viewers_and_owners(self, tables: list[str]) -> None:
        interests: list[Interest] = [("watchers", table) for table in tables]
        interests += [("leases", table) for table in tables]
        self._cluster.multicast(interests, AttendanceChanged(tables))

    def _attendance_changed(self, message: AttendanceChanged) -> None:
        self._changed_anywhere.update(filter(self._channels.__contains__, message.tables))
        for callback in self.on_change:
            callback(message.tables)

    async def _report(self, tables: list[str]) -> None:
        for table in tables:
            channel = self._channels.get(table)
            self._cluster.set_attendance(table, channel.attendance() if channel else None)
        await self._cluster.flush()

    async def _announce(self, tables: list[str]) -> None:
        for table, attendance in (await self._cluster.attendance(tables)).items():
            channel = self._channels.get(table)
            if channel is None or channel.announced == attendance:
                continue
            channel.announced = attendance
            connected, watching = list(attendance.seats), attendance.spectators
            push = Presence(type="presence", table=table, connected=connected, watching=watching)
            broadcast = Broadcast(push)
            channel.to_players(broadcast)
            if channel.spectators:
                channel.to_spectators(broadcast)
