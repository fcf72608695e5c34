"""A table's one task. It has each order in its inbox decided, and then recorded."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from wyrmhall import metrics
from wyrmhall.bots.driver import BotDriver
from wyrmhall.match import deadlines, referee
from wyrmhall.match.answers import Answer
from wyrmhall.match.origin import QUEUE
from wyrmhall.tables.alarm import Alarm, AlarmClock
from wyrmhall.tables.audience import Audience
from wyrmhall.tables.carrying import must_ask_after_users
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.decisions import decide, hold_back
from wyrmhall.tables.live import is_ladder_key
from wyrmhall.tables.loading import is_outdated, read_table, resume_table
from wyrmhall.tables.lookups import look_up_and_decide, next_user_change
from wyrmhall.tables.mailbox import Mailbox
from wyrmhall.tables.messages import Seqs
from wyrmhall.tables.orders import Call, GetSnapshot, RefreshNames, reloading, suspended
from wyrmhall.tables.peers import Peers
from wyrmhall.tables.recorder import Recorder, StepDown
from wyrmhall.tables.replaying import Unplayable
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.standing import StandingKeeper
from wyrmhall.tables.table import RulesFailed, Table, earliest
from wyrmhall_protocol import entries
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.errors import ErrorCode, Refusal
from wyrmhall_protocol.topics import play, standing

log = logging.getLogger(__name__)


class Actor(Mailbox):
    __slots__ = (
        "_alarm",
        "_audience",
        "_bots",
        "_new",
        "_on_exit",
        "_predecessor",
        "_recorder",
        "_standing",
        "_table",
        "id",
        "latest",
        "task",
        "unplayable",
    )

    _table: Table
    _recorder: Recorder
    _standing: StandingKeeper

    def __init__(
        self,
        table_id: str,
        context: TableContext,
        audience: Audience,
        on_exit: Callable[["Actor"], None],
        new: StoredTable | None,
        predecessor: asyncio.Task[None] | None,
    ) -> None:
        """`new` is the table if this node has just stored it, which saves reading it back.

        `predecessor` is an abandoned actor of the table, which may still have an entry in flight.
        """
        super().__init__(context)
        self.id = table_id
        self.latest: Seqs | None = None
        """How far its updates have got. It is `None` until the table has been loaded."""
        self.unplayable: str | None = None
        """Why this node's code cannot run the table, if that is why the actor has exited."""
        self._audience = audience
        self._on_exit: Callable[[Actor], None] | None = on_exit
        self._new = new
        self._predecessor = predecessor
        self._alarm = AlarmClock(context.clock)
        self._bots = BotDriver(context.workers, context.clock, context.settings)
        self.task = self._loop.create_task(self._run())

    def abandon(self) -> None:
        """Let another node have the table at once. The journal's key decides an entry in flight."""
        self.stop()
        self._exit(None)

    def review_absences(self, peers: Peers) -> None:
        """Hold the clocks of players whose node is silent, and restart those held long enough."""
        if self.latest is not None and self._recorder.indexer.review():
            self._replan_soon()
        if self.latest is None or not self._table.timed:
            return
        stopwatch, settings = self._table.timing.stopwatch, self._context.settings
        if peers.silent:
            stopwatch.lose_nodes(peers.silent)
        if stopwatch.anyone_absent and stopwatch.give_up_waiting(settings, peers.hindered_at):
            self._replan_soon()

    @property
    def table(self) -> Table | None:
        """The table, once it is loaded. Only the actor may change its match."""
        return None if self.latest is None else self._table

    @property
    def over(self) -> bool:
        """Whether the match has ended, for spectators too."""
        return self.latest is not None and self._table.shown.match.result is not None

    async def _run(self) -> None:
        refusal: Refusal | None = None
        try:
            await self._load()
            while not self._stopping:
                if self._standing.has_work():
                    await self._answer_for_player()
                elif self._inbox:
                    item = self._inbox.pop(0)
                    if isinstance(item, Call):
                        await self._serve(item)
                    elif isinstance(item, Alarm):
                        await self._meet_deadlines(item)
                    else:
                        await self._record_automatic(self._bots.accept(self._table.match, item))
                elif self._unloading:
                    if await self._try_to_unload():
                        return
                else:
                    self._sleep = self._loop.create_future()
                    await self._sleep
            await self._save_clocks()
        except Refusal as cause:
            refusal = cause
        except Unplayable as error:
            self.unplayable, refusal = str(error), suspended(str(error))
        except StepDown:
            log.warning("stepped down from table %s: its journal may differ from memory", self.id)
        except Exception:
            log.exception("the actor of table %s failed", self.id)
        finally:
            self._exit(refusal)

    async def _serve(self, call: Call) -> None:
        """Decide an order, record its entry, and answer."""
        table, entry = self._table, None
        answer: Answer | Refusal
        try:
            if table.timed or table.opening or type(call.order) is GetSnapshot:
                await self._receive_player(call)
            if type(call.order) is play.Hint and call.user is not None:
                seat = referee.hint_seat(table.match, call.user)
                self._bots.hint(table.match, seat, call.on_answer)
                return
            if type(call.order) is play.Move:
                entry, answer = decide(table, call.user, call.order)
            elif type(call.order) is RefreshNames:
                await self._follow_users()
                answer = Answer(table.match.seq)
            elif isinstance(call.order, standing.GetStanding | standing.SetStanding):
                answer = await self._standing.serve(call.user, call.order)
                self._plan()
            else:
                entry, answer = await look_up_and_decide(self._context, table, call)
            if entry is not None:
                if call.from_node is not None and table.timed:
                    table.timing.stopwatch.excuse(self._context.peers.round_trip_ms(call.from_node))
                await self._recorder.record(entry)
                if type(entry) is entries.Joined and table.timed:
                    table.timing.stopwatch.await_first_look(entry.seat, call.from_node)
        except Refusal as refusal:
            answer = refusal
        except RulesFailed:
            code: ErrorCode = "illegal_move" if type(call.order) is play.Move else "forbidden"
            answer = Refusal(code, "the game's rules failed on this; nothing has changed")
        except BaseException:
            call.on_answer(reloading())
            raise
        if not isinstance(answer, Refusal):
            if table.delayed is not None:
                hold_back(table, call.user, answer)
            if type(entry) is entries.Moved:
                metrics.MOVES.answered(self._context.clock.monotonic() - call.arrived_at)
        call.on_answer(answer)
        if entry is not None:
            self._plan(moved=type(entry) is entries.Moved)

    async def _receive_player(self, call: Call) -> None:
        """What comes before any order from a seated user."""
        table, order = self._table, call.order
        if (seat := table.seat_of(call.user)) is None:
            return
        if table.opening is not None:
            await self._record_automatic(table.opening)
            await self._standing.refresh()
        seen, resync = (
            (order.since or 0, order.resync) if type(order) is GetSnapshot else (0, False)
        )
        if type(order) is GetSnapshot:
            table.absences.see(seat)
        if table.timed:
            stopwatch = table.timing.stopwatch
            stopwatch.lose_if_fled(seat, call.from_node, self._context.peers.failing_since)
            # A resent `join` shows that they are back, but not yet that they can see the table.
            if stopwatch.see(seat, call.from_node, resync or type(order) is play.Join):
                self._replan_soon()
        if seen > table.match.seq and await is_outdated(self._context, table, seen):
            raise StepDown

    async def _record_automatic(self, entry: Entry | None) -> None:
        """Record what a clock, a bot or the server itself does, and plan what comes next."""
        if self._on_exit is None or not self._context.health.serving:
            raise StepDown
        if entry is not None:
            await self._recorder.record_automatic(entry)
        self._plan()

    async def _answer_for_player(self) -> None:
        await self._standing.refresh()
        move = self._standing.move_due()
        await self._record_automatic(move and (self._table.opening or move))

    async def _follow_users(self) -> None:
        while entry := await next_user_change(self._context, self._table):
            await self._record_automatic(entry)

    async def _load(self) -> None:
        context, stored, self._new = self._context, self._new, None
        is_new = stored is not None
        if stored is not None:
            self._table = table = Table(stored, context.clock, context.settings)
            if table.match.origin == QUEUE:
                # Its players have yet to hear of it, and one's node may fail before they do.
                table.timing.stopwatch.lose_everyone()
        else:
            if self._predecessor is not None:
                await asyncio.wait([self._predecessor])
            stored = await read_table(context, self.id)
            self._table = table = await resume_table(context, stored, self._is_to_be_ended())
            if self._stopping:
                raise reloading()
        self._bots.full_effort = is_ladder_key(stored.key)
        self._recorder = Recorder(context, table, stored, self._audience, self.followers)
        self._standing = StandingKeeper(context, table, stored.number, self._recorder)
        await self._standing.refresh()
        if table.broken:
            await self._record_automatic(entries.Aborted("error"))
        elif table.opening is not None and (table.interrupted or table.timing.drifted):
            await self._record_automatic(table.opening)
        if not is_new and must_ask_after_users(table.match):
            await self._follow_users()
        await self._recorder.indexer.write_if_due()
        self._plan()

    async def _meet_deadlines(self, alarm: Alarm) -> None:
        table = self._table
        await self._recorder.catch_up()
        entry = table.timing.overdue_entry(alarm.rang_at)
        costly = entry is not None and type(entry) is not entries.Checkpoint
        if costly and (unheard := table.timing.stopwatch.awaited_through() - alarm.heard):
            # The player may have acted in time on a node that is slow, or that has just failed.
            node = unheard.pop()
            again = Alarm(alarm.rang_at, alarm.heard | {node})
            self._context.peers.when_heard(node, partial(self._post, again))
        else:
            await self._record_automatic(entry)

    def _plan(self, moved: bool = False) -> None:
        """After any change, set a bot thinking and the timer for the nearest deadline."""
        table = self._table
        self.latest = (table.match.seq, table.shown.match.seq)
        if (seat := deadlines.bot_to_move(table.match)) is not None:
            self._bots.start(table.match, seat, self._post)
        if wait_ms := self._standing.wait_ms():
            self._alarm.set(self._context.clock.steady() + wait_ms, self._post)
        if (retry_at := self._recorder.indexer.retry_at) is not None:
            self._alarm.set(earliest(table.due_at(), retry_at), self._post)
        # With no clock or delay a move only postpones the deadline, and the alarm can stay.
        elif not moved or table.timed or table.delayed is not None:
            self._alarm.set(table.due_at(), self._post)

    async def _try_to_unload(self) -> bool:
        self._unloading = False
        timing = self._table.timing
        if timing.needs_a_node or self._standing.wait_ms() is not None:
            self.active_at = self._context.clock.monotonic()
            return False
        if timing.drifted:
            # The next owner counts from the last entry, and would charge what we have excused.
            await self._record_automatic(entries.Checkpoint())
        await self._recorder.indexer.prepare_to_unload()
        if not self._inbox and self._recorder.indexer.retry_at is None:
            return True
        if timing.asleep:
            self._table.opening = entries.Checkpoint()
        await self._recorder.indexer.write()
        self._plan()
        return False

    async def _save_clocks(self) -> None:
        """Store the time used so far, which the next owner would otherwise give back."""
        running = deadlines.time_left(self._table.match) is not None
        if running and self._on_exit is not None and not self._table.timing.asleep:
            await self._record_automatic(entries.Checkpoint())

    def _exit(self, refusal: Refusal | None) -> None:
        self._bots.stop()
        self._alarm.cancel()
        on_exit, self._on_exit = self._on_exit, None
        if on_exit is not None:
            on_exit(self)
        self._refuse_waiting(refusal)
