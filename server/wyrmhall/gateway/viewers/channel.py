"""One table's viewers on this node. Each gets every seq in order, or else a snapshot."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from wyrmhall.background import SLICE
from wyrmhall.cluster.headcount import sample_of
from wyrmhall.cluster.messages import Attendance
from wyrmhall.gateway.viewers.viewer import Broadcast, Subscription, Viewer
from wyrmhall.match.answers import SnapshotAnswer
from wyrmhall.match.viewpoint import OPEN_HANDS, SPECTATOR, Viewpoint, at_seat
from wyrmhall.match.views import Update, patch_message
from wyrmhall.tables.messages import Seqs
from wyrmhall.tables.orders import Call, GetSnapshot, reloading
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.standing import StandingChanged

MAX_BACKLOG = 256
"""How many messages may wait for the spectators. Then they are dropped for a snapshot."""

_NO_HANDS: dict[str, Any] = {}

OnShown = Callable[[Refusal | None], None]


class Channel:
    __slots__ = (
        "_backlog",
        "_on_change",
        "_players_seq",
        "_refreshing",
        "_seats_since",
        "_serving",
        "_spectators_seq",
        "_submit",
        "announced",
        "over",
        "players",
        "spectators",
        "stale",
        "table",
    )

    def __init__(
        self, table: str, submit: Callable[[Call], None], on_change: Callable[[str], None]
    ) -> None:
        """`on_change` is given the table whenever a viewer comes, goes or changes seat."""
        self.table = table
        self._submit = submit
        self._on_change = on_change
        self.players: list[Subscription] = []
        self.spectators: dict[Subscription, None] = {}
        self.stale: dict[Subscription, None] = {}
        """Those who need a snapshot, and for whom none has been asked yet."""
        self.over = False
        """Whether the spectators' last update has arrived."""
        self.announced: Attendance | None = None
        """What its viewers were last told of who is present."""
        self._players_seq = self._spectators_seq = 0
        self._seats_since = 0
        """The last seq at which someone may have lost a seat, for all that this node knows."""
        self._backlog: list[Broadcast] = []
        self._serving = self._refreshing = False

    # Who watches

    def add(self, viewer: Viewer, spectating: bool, caster: str | None = None) -> Subscription:
        subscription = viewer.watching[self.table] = Subscription(viewer, spectating, caster)
        self.spectators[subscription] = None
        return subscription

    def remove(self, subscription: Subscription) -> None:
        del subscription.viewer.watching[self.table]
        self._unlist(subscription)
        self.stale.pop(subscription, None)
        subscription.in_step = False
        self._on_change(self.table)

    def attendance(self) -> Attendance:
        """A user counts once, however many sockets they have, and a player is no spectator."""
        seats = {seat for each in self.players if (seat := each.viewpoint.seat) is not None}
        # Until its first snapshot, a player's socket is listed among the spectators too.
        watching = [each.viewer.user for each in self.spectators if each.seq]
        users = {user["id"] for user in watching if user}
        users.difference_update(each.viewer.user["id"] for each in self.players if each.viewer.user)
        streams = watching.count(None)
        return Attendance(tuple(sorted(seats)), streams + len(users), len(users), sample_of(users))

    def _place(self, subscription: Subscription, viewpoint: Viewpoint) -> None:
        if viewpoint == subscription.viewpoint and subscription.seq:
            return
        self._unlist(subscription)
        subscription.viewpoint = viewpoint
        if viewpoint.live:
            self.players.append(subscription)
        else:
            self.spectators[subscription] = None
        # Presence is announced again even if the totals are the same, for the newcomer's sake.
        self.announced = None
        self._on_change(self.table)

    def _unlist(self, subscription: Subscription) -> None:
        if subscription.viewpoint.live:
            self.players.remove(subscription)
        else:
            del self.spectators[subscription]

    def _holds(self, subscription: Subscription) -> bool:
        return subscription.viewer.watching.get(self.table) is subscription

    def last_seq(self, subscription: Subscription) -> int | None:
        """The last seq that its viewpoint may see, or `None` until a snapshot has settled that."""
        live, seen = subscription.viewpoint.live, subscription.seq
        # A player who has been removed unawares must not learn how far the live game is.
        if not seen or (live and seen < self._seats_since):
            return None
        last = self._players_seq if live else self._spectators_seq
        if last > seen:
            return last
        return seen if subscription.in_step else None

    # Patches and pushes

    def update(self, update: Update) -> None:
        seq = update.seq
        if update.reseated:
            for each in (*self.players, *self.spectators):
                if each.viewer.user and each.viewer.user["id"] in update.reseated:
                    self.refresh(each)
        if update.for_players:
            if update.reseated or seq != self._players_seq + 1:
                self._seats_since = seq
            self._players_seq = seq
            for each in self.players:
                viewer = each.viewer
                if seq == each.seq + 1 and each.in_step and not viewer.behind:
                    each.seq = seq
                    viewer.write_soon(viewer.frame(patch_message(update, each.viewpoint)))
                elif seq > each.seq and each.in_step:
                    self.refresh(each)
        if update.standing:
            self._tell_standing(update.standing)
        if not update.for_spectators and update.public.get("status") == "playing":
            # A snapshot tells them that the game has begun, while the delay holds its deal back.
            self._refresh_behind(self.spectators, seq)
        if update.for_spectators:
            self._spectators_seq = seq
            if self.spectators:
                patch = Broadcast(patch_message(update, SPECTATOR), seq)
                # At a table with casters only the waiting room is live, and it has no hands.
                patch.hands = _NO_HANDS if update.for_players else update.hands
                self.to_spectators(patch)
            if update.over:
                self.over = True
                # No later update would show a player that they have missed one.
                self._refresh_behind(self.players, seq)

    def _tell_standing(self, by_seat: dict[int, dict[str, str]]) -> None:
        for each in self.players:
            if (seat := each.viewpoint.seat) in by_seat:
                push = StandingChanged(type="standing", table=self.table, answers=by_seat[seat])
                self._send(each, (Broadcast(push),))

    def to_players(self, broadcast: Broadcast, only: Sequence[str] | None = None) -> None:
        for each in self.players:
            if only is None or (each.viewer.user and each.viewer.user["id"] in only):
                self._send(each, (broadcast,))

    def to_spectators(self, broadcast: Broadcast) -> None:
        """Spectators are served after the players' patches and replies, a slice at a time."""
        if len(self._backlog) >= MAX_BACKLOG:
            self._backlog.clear()
        self._backlog.append(broadcast)
        if not self._serving:
            self._serving = True
            asyncio.get_running_loop().call_soon(self._serve_backlog)

    def _serve_backlog(self) -> None:
        batch, self._backlog = self._backlog, []
        self._serving = bool(batch)
        if batch:
            self._serve_slice(batch, iter(list(self.spectators)))

    def _serve_slice(self, batch: list[Broadcast], waiting: Iterator[Subscription]) -> None:
        some = list(islice(waiting, SLICE))
        patch = batch[0]
        seq, frames = patch.seq, patch.frames
        # The usual case is inlined for speed: one patch, for a spectator who has the one before.
        before = seq - 1 if seq and len(batch) == 1 and not self.over else None
        for each in some:
            viewer = each.viewer
            if (
                each.seq == before
                and each.in_step
                and each.viewpoint is SPECTATOR
                and not viewer.behind
            ):
                each.seq = seq
                viewer.write(frames.get(viewer.frame) or patch.framed(viewer.frame))
            else:
                self._send(each, batch)
        if len(some) == SLICE:
            asyncio.get_running_loop().call_soon(self._serve_slice, batch, waiting)
        else:
            self._serve_backlog()

    def _send(self, subscription: Subscription, batch: Sequence[Broadcast]) -> None:
        """Send pushes, which have no seq, and spectators' patches."""
        viewer = subscription.viewer
        for each in batch:
            if not each.seq:
                listening = subscription.seq and self._holds(subscription)
                unheard = each.author and (each.author in viewer.muted or not subscription.may_chat)
                if listening and not viewer.behind and not unheard:
                    viewer.write(each.framed(viewer.frame))
            elif (
                each.seq <= subscription.seq
                or not subscription.in_step
                or subscription.viewpoint.live
            ):
                continue
            elif (
                each.seq == subscription.seq + 1
                and not viewer.behind
                and (frame := each.patch_for(subscription))
            ):
                subscription.seq = each.seq
                viewer.write(frame)
                if self.over and each.seq == self._spectators_seq:
                    viewer.table_ended(self.table)
            else:
                self.refresh(subscription)

    # Snapshots

    def catch_up(self, latest: Seqs) -> None:
        """`latest` arrives in order with the updates, so if it is ahead, an update was lost."""
        for_players, for_spectators = latest
        if for_players > self._players_seq:
            self._players_seq = self._seats_since = for_players
            self._refresh_behind(self.players, for_players)
        if for_spectators > self._spectators_seq:
            self._spectators_seq = for_spectators
            self._refresh_behind(self.spectators, for_spectators)

    def _refresh_behind(self, subscriptions: Iterable[Subscription], seq: int) -> None:
        for each in subscriptions:
            if each.in_step and each.seq < seq:
                self.refresh(each)

    def refresh_all(self) -> None:
        for each in (*self.players, *self.spectators):
            if each.in_step:
                self.refresh(each)

    def refresh(self, subscription: Subscription) -> None:
        """Stop its patches and ask for a snapshot, which it is sent unless nothing has changed."""
        subscription.in_step = False
        self.stale[subscription] = None
        if not self._refreshing:
            self._refreshing = True
            asyncio.get_running_loop().call_soon(self.ask_for_stale)

    def ask_for_stale(self) -> None:
        """Ask for the snapshots that are needed. Spectators who stopped at one seq share one."""
        self._refreshing = False
        crowds = defaultdict(list)
        for each in [each for each in self.stale if not each.viewer.behind]:
            del self.stale[each]
            if each.viewpoint.live:
                self._ask(each.user, [each], each.seq)
            else:
                crowds[each.seq, each.caster].append(each)
        for (seq, _), crowd in crowds.items():
            self._ask(None, crowd, seq or None)

    def show(self, subscription: Subscription, since: int | None, on_shown: OnShown) -> None:
        """Send a snapshot, whatever the viewer has already, and then call `on_shown`."""
        self._ask(subscription.user, [subscription], since, on_shown)

    def _ask(
        self,
        user: User | None,
        subscriptions: list[Subscription],
        since: int | None,
        on_shown: OnShown | None = None,
    ) -> None:
        def answered(answer: SnapshotAnswer | Refusal) -> None:
            waiting = list(filter(self._holds, subscriptions))
            if isinstance(answer, Refusal):
                refusal: Refusal | None = answer
            else:
                refusal = self._deliver(waiting, answer, user is None, on_shown is not None)
            self.stale.update((each, None) for each in waiting if refusal and not each.in_step)
            if on_shown is not None:
                on_shown(refusal)

        resync = on_shown is None and bool(since)
        order = GetSnapshot(self.table, since, resync, subscriptions[0].caster)
        self._submit(Call(user, order, answered))

    def _deliver(
        self, subscriptions: list[Subscription], answer: SnapshotAnswer, shared: bool, always: bool
    ) -> Refusal | None:
        """`shared` says that it is any spectator's snapshot, and `always` that it was asked for."""
        snapshot, seat, seq = Broadcast(answer.snapshot), answer.snapshot["seat"], answer.seq
        viewpoint = OPEN_HANDS if answer.open_hands else at_seat(seat)
        begun = "shown_at" in answer.snapshot["public"]
        waiting, refusal = answer.snapshot["public"]["status"] == "waiting", None
        for each in subscriptions:
            viewer = each.viewer
            each.seated = viewer.user is not None and viewer.user["id"] in answer.seated
            if shared and each.seated and not each.spectating:
                self._ask(viewer.user, [each], each.seq or None)
                continue
            changed = viewpoint != each.viewpoint or begun != each.knows_of_start
            is_news = always or seq > each.seq or changed
            self._place(each, viewpoint)
            if seq < each.seq:
                # It came from a replaced owner, or from an older node, which delays waiting rooms.
                each.in_step, self.stale[each] = False, None
                refusal = reloading() if viewpoint.live else None
                continue
            self.stale.pop(each, None)
            each.seq, each.in_step, each.knows_of_start = seq, True, begun
            each.saw_waiting = waiting
            if is_news:
                viewer.write(snapshot.framed(viewer.frame))
            if answer.over:
                viewer.table_ended(self.table)
        if answer.over and not self.over:
            self.over = True
            self.catch_up((seq, seq))
        return refusal
