"""A table's one task. It takes orders and deadlines one at a time, and never awaits a socket."""

import asyncio
import hmac
import logging
import math
import time
from collections.abc import Callable
from typing import Any

from wyrmhall import metrics
from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import End, Look, Order, Update
from wyrmhall.engine import Move
from wyrmhall.store.matches import Record
from wyrmhall.tables import deadlines, referee
from wyrmhall.tables.bot_driver import BotDriver
from wyrmhall.tables.services import Answer, Done, Services
from wyrmhall.tables.table import RulesFailed, StepDown, Table
from wyrmhall_protocol import entries, requests
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.errors import ErrorCode, Refusal

MAX_WAITING = 4096
"""Orders past this many are refused as `unavailable`."""
MAX_FAILURES = 8
"""Moves by a bot or a clock on which the rules may raise in a row before the table is aborted."""

log = logging.getLogger(__name__)


def moving() -> Refusal:
    return Refusal("unavailable", "the table is being reloaded; try again")


class Actor:
    table: Table

    def __init__(
        self,
        table_id: str,
        services: Services,
        on_exit: Callable[["Actor"], None],
        tell: Callable[[Update], None],
        fresh: Record | None,
    ) -> None:
        self.id = table_id
        self.followers: dict[str, float] = {}
        """The other nodes that watch, and when each last said so."""
        self.active_at = time.monotonic()
        self.heads: tuple[int, int] | None = None
        """The last seq told to players and to spectators."""
        self._services = services
        self._on_exit = on_exit
        self._tell = tell
        self._fresh = fresh
        self._loop = asyncio.get_running_loop()
        self._inbox: list[tuple[User | None, Order, Done, float]] = []
        self._sleep: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._rang_at = math.inf
        """When the timer rang, until its deadlines have been met."""
        self._bots = BotDriver(services, self._wake)
        self._failures = 0
        self._stopping = self._parking = False
        self.task = self._loop.create_task(self._run())

    def submit(self, user: User | None, order: Order, done: Done) -> None:
        if len(self._inbox) >= MAX_WAITING:
            done(Refusal("unavailable", "the table is too busy; try again"))
            return
        self.active_at = time.monotonic()
        self._inbox.append((user, order, done, self.active_at))
        if type(order) is requests.Move:
            self._services.store.matches.gather(self._wake)
        else:
            self._wake()

    def stop(self) -> None:
        """Finish the entry in flight, refuse the rest, and exit."""
        self._stopping = True
        self._wake()

    def park(self) -> None:
        """Leave memory, unless the table turns out to have work."""
        self._parking = True
        self._wake()

    @property
    def over(self) -> bool:
        return self.heads is not None and self.table.shown.match.result is not None

    def _wake(self) -> None:
        if (sleep := self._sleep) is not None:
            self._sleep = None
            sleep.set_result(None)

    async def _run(self) -> None:
        refusal = moving()
        try:
            await self._load()
            while not self._stopping:
                # An order that arrived in time goes before the deadline that it has waited past.
                if self._inbox and self._inbox[0][-1] < self._rang_at:
                    await self._serve(*self._inbox.pop(0))
                elif self._rang_at < math.inf:
                    await self._meet_deadlines()
                elif self._bots.proposal:
                    await self._act_alone(self._bots.take(self.table.match))
                elif self._parking:
                    if await self._leave_if_idle():
                        return
                else:
                    self._sleep = self._loop.create_future()
                    await self._sleep
            clocks = self.table.match.clocks
            if clocks and clocks.running and self._services.cluster.sure():
                await self.table.record(entries.Checkpoint())
        except Refusal as cause:
            refusal = cause
        except StepDown:
            log.warning("stepped down from table %s: an entry may not have been stored", self.id)
        except Exception:
            log.exception("the actor of table %s failed", self.id)
        finally:
            self._exit(refusal)

    async def _load(self) -> None:
        services, fresh, self._fresh = self._services, self._fresh, None
        record = fresh or await services.store.matches.load(self.id)
        if record is None:
            raise Refusal("not_found", f"there is no table {self.id!r}")
        if not fresh:
            # The lease must outlast the read, or our takeover could fence the next owner unawares.
            await services.cluster.flush()
            if self._stopping or not services.cluster.sure():
                raise moving()
        self.table = table = Table(services, record, self._tell)
        contested = services.cluster.shared or deadlines.is_timed(table.match)
        if table.broken:
            await self._act_alone(entries.Aborted("error"))
        elif contested and not fresh and table.match.result is None:
            # Winning this key fences the last owner, and restarts the clocks.
            await table.record(entries.TakenOver())
            metrics.TAKEOVERS.inc()
        if table.index_due_at is not None:
            await table.reindex()
        self._plan()

    async def _serve(self, user: User | None, order: Order, done: Done, arrived: float) -> None:
        answer: Answer
        entry: Entry | None = None
        try:
            if type(order) is requests.Hint and user is not None:
                self._hint(user, done)
                return
            entry, answer = self._check(user, order)
            if entry is not None:
                await self.table.record(entry)
            if not isinstance(answer, Refusal) and "seq" not in answer:
                answer["seq"] = self.table.head(user)
        except Refusal as refusal:
            answer = refusal
        except RulesFailed:
            code: ErrorCode = "illegal_move" if type(order) is requests.Move else "forbidden"
            answer = Refusal(code, "the game's rules failed on this; nothing has changed")
        except BaseException:
            done(moving())
            raise
        done(answer)
        if entry is not None:
            if type(entry) is entries.Moved and not isinstance(answer, Refusal):
                metrics.MOVES.answered(time.monotonic() - arrived)
            self._plan()

    def _check(self, user: User | None, order: Order) -> referee.Ruling:
        table = self.table
        if type(order) is requests.Move and user is not None:
            return referee.move(table.match, user, order)
        if isinstance(order, Look):
            return None, table.look(user, order.since)
        if isinstance(order, End):
            return None if table.match.result else entries.Aborted("admin"), {}
        if user is None:
            raise Refusal("unauthorized", "say hello first")
        if table.invite is not None and isinstance(order, requests.Join):
            self._check_invite(user, order.invite or "", table.invite)
        return referee.RULINGS[type(order)](table.match, user, order)

    def _check_invite(self, user: User, given: str, invite: str) -> None:
        match = self.table.match
        expected = {match.created.creator, *match.seat_of}
        expected.update(each["id"] for each in match.created.reserved.values())
        if user["id"] not in expected and not hmac.compare_digest(given.encode(), invite.encode()):
            raise Refusal("forbidden", "this table is private, and needs its `invite`")

    def _hint(self, user: User, done: Done) -> None:
        """Answered later, so that the table does not wait for the thinking."""
        match = self.table.match
        seat = referee.hint_seat(match, user)
        body: dict[str, Any] = {"n": match.n[seat], "seq": match.seq}

        def answer(thought: asyncio.Future[Move]) -> None:
            if thought.cancelled() or thought.exception():
                done(Refusal("unavailable", "the bot could not think of a move"))
            else:
                done(body | {"move": thought.result()})

        self._services.workers.think(match.running_play(), seat, "hard").add_done_callback(answer)

    async def _meet_deadlines(self) -> None:
        table, now = self.table, now_ms()
        # A deadline that has passed since the timer rang gets its own ring, after earlier orders.
        rang, self._rang_at = now - (time.monotonic() - self._rang_at) * 1000, math.inf
        await table.release_delayed(now)
        if table.index_due_at is not None and table.index_due_at <= now:
            await table.reindex()
        deadline = deadlines.deadline(table.match, self._services.settings)
        entry: Entry | None = None
        if deadline is not None and deadline <= round(rang):
            entry = deadlines.overdue_entry(table.match, table.uptime(now), now)
        await self._act_alone(entry)

    async def _act_alone(self, entry: Entry | None) -> None:
        """Store what nobody asked for. If the rules raise on it, try another move, then give up."""
        if not self._services.cluster.sure():
            raise StepDown
        if isinstance(entry, entries.Moved) and self._failures:
            moves = self.table.match.running_play().legal_moves(entry.seat)
            entry.move = dict(moves[(self._failures - 1) % len(moves)])
        if entry is not None and self._failures >= MAX_FAILURES:
            entry = entries.Aborted("error")
        if entry is not None:
            try:
                await self.table.record(entry)
            except RulesFailed:
                self._failures += 1
                if isinstance(entry, entries.Aborted):
                    raise
            else:
                self._failures = 0
                if isinstance(entry, entries.Moved):
                    metrics.MOVES.stored += 1
                elif isinstance(entry, entries.Aborted) and entry.reason == "error":
                    metrics.BROKEN_TABLES.inc()
                    log.error("aborted table %s, which could not go on", self.id)
        self._plan()

    def _plan(self) -> None:
        """After any change: set a bot thinking, and the timer for the nearest deadline."""
        table = self.table
        match = table.match
        self.heads = (match.seq, table.shown.match.seq)
        if (seat := deadlines.bot_to_move(match)) is not None:
            self._bots.start(match, seat)
        at = table.due_at()
        # A timer that is set too early only plans again, which is cheaper than moving it.
        if at is None or (self._timer is not None and self._timer_at <= at):
            return
        if self._timer is not None:
            self._timer.cancel()
        self._timer_at = at
        self._timer = self._loop.call_later(max(0, at - now_ms()) / 1000, self._ring)

    def _ring(self) -> None:
        self._timer, self._rang_at = None, min(self._rang_at, time.monotonic())
        self._wake()

    async def _leave_if_idle(self) -> bool:
        self._parking, table, asked_at = False, self.table, self.active_at
        if deadlines.bot_to_move(table.match) is not None or deadlines.is_timed(table.match):
            self.active_at = time.monotonic()
            return False
        await table.park()
        if self.active_at == asked_at and table.index_due_at is None:
            return True
        await table.reindex()
        self._plan()
        return False

    def _exit(self, refusal: Refusal) -> None:
        self._bots.stop()
        # It refers back to the actor, and would keep its table until a full collection.
        del self._bots
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        self._on_exit(self)
        inbox, self._inbox = self._inbox, []
        for _, _, done, _ in inbox:
            done(refusal)
