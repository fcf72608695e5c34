"""Starts and stops viewers' watching of tables, and pushes messages to those who watch."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from wyrmhall.background import in_slices
from wyrmhall.callbacks import wait_for_answer
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Attendance, Message
from wyrmhall.gateway.viewers.audience import NodeAudience
from wyrmhall.gateway.viewers.channel import Channel, OnShown
from wyrmhall.gateway.viewers.presence import PresenceTracker
from wyrmhall.gateway.viewers.viewer import Broadcast, Subscription, Viewer
from wyrmhall.settings import Settings
from wyrmhall.tables.orders import Call
from wyrmhall.tables.router import Router
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

_DROPPED_AT_ONCE = 16
_NOBODY_YET = Attendance()


class TablePush(Message):
    table: str
    for_players: bool
    message: dict[str, Any]
    author: str | None = None
    only: Sequence[str] | None = None
    """The players for whom it is meant, since this node may not yet know that one has left."""

    def __post_init__(self) -> None:
        # Only for an upgrade from 0.1.0, whose nodes send chat with no `author`.
        if self.author is None and self.message["type"] == "chat":
            self.author = self.message["user"]["id"]


class Fanout:
    def __init__(
        self, settings: Settings, cluster: Cluster, router: Router, audience: NodeAudience
    ) -> None:
        self._max_watches = settings.watches_per_user
        self._cluster = cluster
        self._router = router
        self._channels = audience.channels
        self.presence = PresenceTracker(cluster, self._channels)
        cluster.subscribe(TablePush, self._deliver_push)

    async def watch(
        self,
        viewer: Viewer,
        table: str,
        since: int | None = None,
        *,
        spectating: bool = False,
        caster: str | None = None,
    ) -> Subscription:
        """Returns once the viewer has been sent its snapshot. It ends a watch of another view.

        Only `Casts` gives a `caster`.
        """
        if viewer.closed:
            raise unavailable("disconnected", "the connection has closed")
        subscription = self._subscribe(viewer, table, spectating or caster is not None, caster)
        channel = self._channels[table]
        try:
            await wait_for_answer(partial(channel.show, subscription, since))
        except Refusal:
            if not subscription.seq:
                self.unwatch(viewer, table)
            raise
        return subscription

    def watch_soon(self, viewer: Viewer, table: str) -> None:
        """Watch a table that is known to exist, trying again until its snapshot comes.

        The viewer has not asked for this, so it keeps any view that it has.
        """
        if not viewer.closed:
            subscription = viewer.watching.get(table) or self._subscribe(viewer, table, False)
            self._channels[table].refresh(subscription)

    def unwatch(self, viewer: Viewer, table: str) -> None:
        if subscription := viewer.watching.get(table):
            channel = self._channels[table]
            channel.remove(subscription)
            if not channel.players and not channel.spectators:
                del self._channels[table]

    def leave(self, viewer: Viewer) -> None:
        viewer.closed = True
        for table in list(viewer.watching):
            self.unwatch(viewer, table)

    def is_over(self, table: str) -> bool:
        """Whether a table that is watched here has sent its last update."""
        return table in self._channels and self._channels[table].over

    def last_seqs(self, viewer: Viewer) -> dict[str, int]:
        """How far each of its tables has come, from its viewpoint."""
        return {
            table: seq
            for table, subscription in viewer.watching.items()
            if (seq := self._channels[table].last_seq(subscription))
        }

    def send_snapshot(self, viewer: Viewer, table: str, then: OnShown) -> None:
        """Bring a viewer of a table up to date, and then call `then`."""
        subscription = viewer.watching[table]
        self._channels[table].show(subscription, subscription.seq or None, then)

    def caught_up(self, viewer: Viewer) -> None:
        """The viewer has read its output, so it can have the snapshots that it now needs."""
        viewer.behind = False
        for table, subscription in viewer.watching.items():
            if subscription in (channel := self._channels[table]).stale:
                channel.refresh(subscription)

    def push(
        self,
        table: str,
        message: Mapping[str, Any],
        *,
        to_players: bool,
        author: str | None = None,
        only: Sequence[str] | None = None,
    ) -> None:
        """Send a table's players or spectators a message, unless they have muted its author."""
        push = TablePush(table, to_players, dict(message), author, only)
        self._cluster.send_to_viewers(table, push)

    async def tick(self) -> None:
        """Try again for the viewers whose snapshot could not be had."""
        async for some in in_slices(self._channels):
            for channel in filter(None, map(self._channels.get, some)):
                if channel.stale:
                    channel.ask_for_stale()
                elif not channel.over and not self._router.reaches(channel.table):
                    channel.refresh_all()

    def _subscribe(
        self, viewer: Viewer, table: str, spectating: bool, caster: str | None = None
    ) -> Subscription:
        if subscription := viewer.watching.get(table):
            if (subscription.spectating, subscription.caster) == (spectating, caster):
                return subscription
            # Another view starts afresh, since it may be at an earlier seq.
            self.unwatch(viewer, table)
        if len(viewer.watching) >= self._max_watches:
            # Many clients never unwatch, and their finished tables would pile up without end.
            for ended in list(islice(filter(self.is_over, viewer.watching), _DROPPED_AT_ONCE)):
                self.unwatch(viewer, ended)
        if table not in self._channels:
            self._channels[table] = Channel(table, self._ask_table, self.presence.note_change)
            self._cluster.set_attendance(table, _NOBODY_YET)
        return self._channels[table].add(viewer, spectating, caster)

    def _ask_table(self, call: Call) -> None:
        """A snapshot waits until the table's pushes come here, so that its viewer misses none."""
        self._cluster.when_shared(partial(self._router.submit, call))

    def _deliver_push(self, push: TablePush) -> None:
        if channel := self._channels.get(push.table):
            broadcast = Broadcast(push.message, author=push.author)
            if push.for_players:
                channel.to_players(broadcast, push.only)
            else:
                channel.to_spectators(broadcast)
