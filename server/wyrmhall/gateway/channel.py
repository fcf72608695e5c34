"""One table's viewers on this node. Each gets every seq in order, or else a snapshot."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from wyrmhall.cluster.messages import Look, Update, Watchers
from wyrmhall.gateway.framing import Framing
from wyrmhall.gateway.viewer import Viewer
from wyrmhall.tables.actor import moving
from wyrmhall.tables.router import Router
from wyrmhall.tables.services import Answer
from wyrmhall.tables.views import patch_message
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

SLICE = 128
"""Spectators served before the event loop gets a turn."""
MAX_BACKLOG = 256
"""Messages waiting for the spectators. Past it they are dropped, and a snapshot heals the gap."""

Then = Callable[[Refusal | None], None]


@dataclass(slots=True, eq=False)
class Watcher:
    viewer: Viewer
    channel: "Channel"
    seat: int | None = None
    seq: int = 0
    """The last seq that it was sent; 0 before its first snapshot."""
    in_step: bool = False
    """Whether the next patch can follow what it has."""


class Broadcast:
    """A message for many, framed once for each kind of connection."""

    __slots__ = ("author", "frames", "message", "seq")

    def __init__(self, message: Any, seq: int = 0, author: str | None = None) -> None:
        self.message, self.seq, self.author = message, seq, author
        self.frames: dict[Framing, bytes] = {}

    def framed(self, framing: Framing) -> bytes:
        frame = self.frames.get(framing)
        if frame is None:
            frame = self.frames[framing] = framing(self.message)
        return frame


class Channel:
    __slots__ = (
        "_backlog",
        "_changed",
        "_healing",
        "_pumping",
        "_router",
        "heads",
        "over",
        "players",
        "presence",
        "spectators",
        "stale",
        "table",
    )

    def __init__(self, table: str, router: Router, changed: Callable[[str], None]) -> None:
        self.table = table
        self._router = router
        self._changed = changed
        self.players: list[Watcher] = []
        self.spectators: dict[Watcher, None] = {}
        self.stale: dict[Watcher, None] = {}
        """Those who need a snapshot, and for whom none has been asked yet."""
        self.heads = [0, 0]
        """The last update that arrived for players, and for spectators."""
        self.over = False
        self.presence: Watchers | None = None
        self._backlog: list[Broadcast] = []
        self._pumping = self._healing = False

    def add(self, viewer: Viewer) -> Watcher:
        watcher = viewer.watching[self.table] = Watcher(viewer, self)
        self.spectators[watcher] = None
        return watcher

    def remove(self, watcher: Watcher) -> None:
        del watcher.viewer.watching[self.table]
        self._unlist(watcher)
        self.stale.pop(watcher, None)
        watcher.in_step = False
        self._changed(self.table)

    def _unlist(self, watcher: Watcher) -> None:
        if watcher.seat is None:
            del self.spectators[watcher]
        else:
            self.players.remove(watcher)

    def local_watchers(self) -> Watchers:
        seats = sorted({each.seat for each in self.players if each.seat is not None})
        return Watchers(tuple(seats), len(self.spectators))

    def update(self, update: Update) -> None:
        seq = update.seq
        if update.reseated:
            for watcher in (*self.players, *self.spectators):
                if watcher.viewer.user and watcher.viewer.user["id"] in update.reseated:
                    self.refresh(watcher)
        if update.for_players:
            self.heads[0] = seq
            for watcher in self.players:
                viewer = watcher.viewer
                if seq == watcher.seq + 1 and watcher.in_step and not viewer.behind:
                    watcher.seq = seq
                    viewer.write_soon(viewer.frame(patch_message(update, watcher.seat)))
                elif seq > watcher.seq and watcher.in_step:
                    self.refresh(watcher)
        if update.for_spectators:
            self.heads[1] = seq
            if self.spectators:
                self.to_spectators(Broadcast(patch_message(update, None), seq))
            if update.over:
                self.over = True
                # No later update would show a player that they have missed one.
                self._refresh_behind(self.players, seq)

    def to_players(self, broadcast: Broadcast) -> None:
        for watcher in self.players:
            self._feed(watcher, (broadcast,))

    def to_spectators(self, broadcast: Broadcast) -> None:
        """They are served after the players' patches and replies, a slice at a time."""
        if len(self._backlog) >= MAX_BACKLOG:
            self._backlog.clear()
        self._backlog.append(broadcast)
        if not self._pumping:
            self._pumping = True
            asyncio.get_running_loop().call_soon(self._start_pass)

    def _start_pass(self) -> None:
        batch, self._backlog = self._backlog, []
        self._pumping = bool(batch)
        if batch:
            self._pump(batch, iter(list(self.spectators)))

    def _pump(self, batch: list[Broadcast], waiting: Iterator[Watcher]) -> None:
        some = list(islice(waiting, SLICE))
        patch = batch[0]
        seq, frames = patch.seq, patch.frames
        # The usual case, one patch for a spectator who has the one before, is spelled out.
        before = seq - 1 if seq and len(batch) == 1 and not self.over else None
        for watcher in some:
            viewer = watcher.viewer
            if (
                watcher.seq == before
                and watcher.in_step
                and watcher.seat is None
                and not viewer.behind
            ):
                watcher.seq = seq
                viewer.write(frames.get(viewer.frame) or patch.framed(viewer.frame))
            else:
                self._feed(watcher, batch)
        if len(some) == SLICE:
            asyncio.get_running_loop().call_soon(self._pump, batch, waiting)
        else:
            self._start_pass()

    def _feed(self, watcher: Watcher, batch: Sequence[Broadcast]) -> None:
        viewer = watcher.viewer
        for each in batch:
            if not each.seq:
                listening = watcher.seq and viewer.watching.get(self.table) is watcher
                if listening and not viewer.behind and each.author not in viewer.muted:
                    viewer.write(each.framed(viewer.frame))
            elif each.seq <= watcher.seq or not watcher.in_step or watcher.seat is not None:
                continue
            elif each.seq == watcher.seq + 1 and not viewer.behind:
                watcher.seq = each.seq
                viewer.write(each.framed(viewer.frame))
                if self.over and each.seq == self.heads[1]:
                    viewer.table_ended(self.table)
            else:
                self.refresh(watcher)

    def check(self, heads: tuple[int, int]) -> None:
        """Updates and heads arrive in order, so a head beyond ours means a lost update."""
        if heads[0] > self.heads[0]:
            self._refresh_behind(self.players, heads[0])
        if heads[1] > self.heads[1]:
            self._refresh_behind(list(self.spectators), heads[1])
        self.heads = [max(pair) for pair in zip(self.heads, heads, strict=True)]

    def _refresh_behind(self, watchers: list[Watcher], seq: int) -> None:
        for watcher in watchers:
            if watcher.in_step and watcher.seq < seq:
                self.refresh(watcher)

    def lost(self) -> None:
        for watcher in (*self.players, *self.spectators):
            if watcher.in_step:
                self.refresh(watcher)

    def refresh(self, watcher: Watcher) -> None:
        watcher.in_step = False
        self.stale[watcher] = None
        if not self._healing:
            self._healing = True
            asyncio.get_running_loop().call_soon(self.heal)

    def heal(self) -> None:
        """Ask for the snapshots that are needed. Spectators who stopped at one seq share one."""
        self._healing = False
        crowds = defaultdict(list)
        for watcher in [each for each in self.stale if not each.viewer.behind]:
            del self.stale[watcher]
            if watcher.seat is None:
                crowds[watcher.seq].append(watcher)
            else:
                self._ask(watcher.viewer.user, [watcher], watcher.seq)
        for seq, crowd in crowds.items():
            self._ask(None, crowd, seq or None)

    def look(self, watcher: Watcher, since: int | None, then: Then) -> None:
        """Send this watcher a snapshot, whatever it has, and then call `then`."""
        self._ask(watcher.viewer.user, [watcher], since, then)

    def _ask(
        self,
        user: User | None,
        watchers: list[Watcher],
        since: int | None,
        then: Then | None = None,
    ) -> None:
        def answered(answer: Answer) -> None:
            still = [each for each in watchers if each.viewer.watching.get(self.table) is each]
            refusal = answer if isinstance(answer, Refusal) else None
            if not isinstance(answer, Refusal):
                refusal = self._show(still, answer, user is not None, then is not None)
            self.stale.update((each, None) for each in still if refusal and not each.in_step)
            if then is not None:
                then(refusal)

        self._router.call(user, Look(self.table, since), answered)

    def _show(
        self, watchers: list[Watcher], sight: dict[str, Any], personal: bool, wanted: bool
    ) -> Refusal | None:
        snapshot = Broadcast(sight["snapshot"])
        seat, seq = snapshot.message["seat"], snapshot.message["seq"]
        refusal = None
        for watcher in watchers:
            viewer = watcher.viewer
            if not personal and viewer.user and viewer.user["id"] in sight["seated"]:
                self._ask(viewer.user, [watcher], watcher.seq or None)
                continue
            news = wanted or seq > watcher.seq or seat != watcher.seat
            self._place(watcher, seat)
            if seq < watcher.seq:
                # From an owner that has been replaced, or held back from one who left their seat.
                watcher.in_step, self.stale[watcher] = False, None
                refusal = None if seat is None else moving()
                continue
            self.stale.pop(watcher, None)
            watcher.seq, watcher.in_step = seq, True
            if news:
                viewer.write(snapshot.framed(viewer.frame))
            if sight["over"]:
                viewer.table_ended(self.table)
        if sight["over"] and not self.over:
            self.over = True
            self.check((sight["seq"], sight["seq"]))
        return refusal

    def _place(self, watcher: Watcher, seat: int | None) -> None:
        if seat == watcher.seat and watcher.seq:
            return
        self._unlist(watcher)
        watcher.seat = seat
        if seat is None:
            self.spectators[watcher] = None
        else:
            self.players.append(watcher)
        # Forgetting what was last said of presence has it said again, to the newcomer too.
        self.presence = None
        self._changed(self.table)
