"""Keeps one table's standing answers in step with the store, and says when one is to be played."""

import secrets
from collections.abc import Sequence

from wyrmhall.engine import Event
from wyrmhall.match.answers import StandingSheetAnswer
from wyrmhall.match.clocks import is_slow
from wyrmhall.match.match import Match
from wyrmhall.match.referee import require_playing
from wyrmhall.match.rulings import seat_of
from wyrmhall.match.standing import StandingAnswers
from wyrmhall.match.views import MAX_MISSED_ENTRIES, Update
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.recorder import Recorder, StepDown
from wyrmhall.tables.standing_rows import LeftAnswers
from wyrmhall.tables.table import Table
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Moved
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.standing import GetStanding, SetStanding, StandingQuestion

HESITATION_MS = range(900, 3001)
"""Unless the clock is slow, a move waits as a person would, so it does not look left in advance."""


class StandingKeeper:
    __slots__ = (
        "_context",
        "_number",
        "_play_at",
        "_prompt",
        "_read_for",
        "_recorder",
        "_table",
        "_unfenced",
    )

    def __init__(
        self, context: TableContext, table: Table, number: int, recorder: Recorder
    ) -> None:
        self._context, self._table, self._number, self._recorder = context, table, number, recorder
        self._read_for: Match | None = None
        """The match that has been given the stored answers. A roll-back makes a new one."""
        self._unfenced = False
        """Whether they were read while the table's last owner could still change them."""
        self._prompt, self._play_at = (0, 0), 0
        """The seat and number of the last prompt that had an answer, and when to play it."""

    def has_work(self) -> bool:
        return self._is_stale() or self.move_due() is not None

    def move_due(self) -> Moved | None:
        match = self._table.match
        if match.standing is None or self.wait_ms() != 0:
            return None
        seat, n = self._prompt
        return Moved(seat, n, dict(match.standing.due[seat]), by="standing")

    def wait_ms(self) -> int | None:
        """How long it is until a move is due, if an open prompt has an answer."""
        match = self._table.match
        if match.standing is None or not match.standing.due:
            return None
        seat, now = min(match.standing.due), self._context.clock.steady()
        if self._prompt != (seat, match.n[seat]):
            self._prompt = (seat, match.n[seat])
            self._play_at = now if match.standing.at_once else now + self._hesitation_ms(seat)
        return max(0, self._play_at - now)

    def _hesitation_ms(self, seat: int) -> int:
        """It never lets the seat's clock run out."""
        wait_ms, clocks = secrets.choice(HESITATION_MS), self._table.match.clocks
        if clocks is None:
            return wait_ms
        spent_ms = self._table.timing.stopwatch.read(self._context.clock.steady())
        return max(0, min(wait_ms, (clocks.left(seat) - spent_ms) // 2))

    def _is_stale(self) -> bool:
        table = self._table
        return self._read_for is not table.match or (self._unfenced and table.opening is None)

    async def refresh(self) -> None:
        """Give the match its stored answers, unless it has them."""
        if not self._is_stale():
            return
        table, match = self._table, self._table.match
        self._unfenced = False
        if match.status == "playing" and match.game.standing_questions:
            for seat, seq, left in await self._context.rows.standing.read(self._number):
                standing = _answers_at(match)
                lasting = standing.lasting(seat, left, self._events_after(seq))
                standing.put(seat, lasting, match.people_asked)
            self._unfenced = self._context.cluster.shared and table.opening is not None
        self._read_for = match

    async def serve(
        self, user: User | None, order: GetStanding | SetStanding
    ) -> StandingSheetAnswer:
        match = self._table.match
        if user is None:
            raise Refusal("unauthorized", "say hello first")
        seat = seat_of(match, user)
        if isinstance(order, SetStanding):
            await self._change(match, seat, order)
        left = match.standing.of(seat) if match.standing else {}
        return StandingSheetAnswer(match.seq, _questions_of(match), left)

    async def _change(self, match: Match, seat: int, order: SetStanding) -> None:
        require_playing(match, seat)
        _check(match, order)
        standing = _answers_at(match)
        changed = {*order.answers, *order.withdraw}
        left = {q: each for q, each in standing.of(seat).items() if q not in changed}
        left |= standing.lasting(seat, order.answers, self._events_after(order.since))
        if left == standing.of(seat):
            return
        rows = self._context.rows.standing
        try:
            if self._recorder.indexer.settled:
                # If the node dies before it has made the move, the sweep must find the table.
                await self._recorder.indexer.unsettle()
            if not await rows.write(self._number, LeftAnswers(seat, match.seq, left)):
                raise StepDown
        except Refusal:
            raise StepDown from None
        standing.put(seat, left, match.people_asked)
        update = Update(match.created.table, match.seq, {}, (), {}, standing={seat: left})
        update.for_players = update.for_spectators = False
        self._recorder.send(update)

    def _events_after(self, seq: int) -> Sequence[Event]:
        return self._table.views.events_between(seq, self._table.match.seq, None)


def _answers_at(match: Match) -> StandingAnswers:
    if match.standing is None:
        match.standing = StandingAnswers(match.running_game(), is_slow(match.created.clock))
    return match.standing


def _questions_of(match: Match) -> list[StandingQuestion]:
    return [
        {"id": q.id, "text": q.text, "answers": [{"id": a.id, "text": a.text} for a in q.answers]}
        for q in match.game.standing_questions
    ]


def _check(match: Match, order: SetStanding) -> None:
    offered = {q.id: [each.id for each in q.answers] for q in match.game.standing_questions}
    for question, answer in (dict.fromkeys(order.withdraw) | order.answers).items():
        if question not in offered:
            known = ", ".join(offered) or "none"
            raise Refusal("bad_request", f"there is no question {question!r}; the game has {known}")
        if answer is not None and answer not in offered[question]:
            known = ", ".join(offered[question])
            raise Refusal("bad_request", f"{question!r} has no answer {answer!r}, only {known}")
    if not match.seq - MAX_MISSED_ENTRIES <= order.since <= match.seq:
        raise Refusal(
            "bad_request", f"`since` must be one of the last {MAX_MISSED_ENTRIES} entries' seq"
        )
