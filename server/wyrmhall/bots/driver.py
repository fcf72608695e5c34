"""Makes a table's bots move, one at a time and at a pace that people can follow."""

import asyncio
import secrets
from collections.abc import Callable
from typing import NamedTuple

from wyrmhall import metrics
from wyrmhall.bots import child
from wyrmhall.bots.process import JobFailed
from wyrmhall.bots.schedule import Kind
from wyrmhall.bots.workers import Workers, refusal_for
from wyrmhall.clock import Clock
from wyrmhall.engine import Level, Move
from wyrmhall.match import referee
from wyrmhall.match.answers import HintAnswer
from wyrmhall.match.match import Match
from wyrmhall.settings import Settings
from wyrmhall_protocol import entries
from wyrmhall_protocol.errors import Refusal


class BotMove(NamedTuple):
    """A bot's answer to prompt `n`. The game may have moved on while it was thinking."""

    seat: int
    n: int
    move: Move


class BotDriver:
    __slots__ = ("_clock", "_pace_ms", "_thinking", "_workers", "full_effort")

    def __init__(self, workers: Workers, clock: Clock, settings: Settings) -> None:
        self._workers = workers
        self._clock = clock
        self._pace_ms = 0 if settings.no_rate_limits else settings.bot_pace_ms
        self._thinking: asyncio.Task[None] | None = None
        self.full_effort = False
        """Whether its bots keep their strength on a busy node, as the ladder's marks must."""

    def start(self, match: Match, seat: int, propose: Callable[[BotMove], None]) -> None:
        """Think for a seat, unless a move is on its way already. Pass the proposal to `accept`."""
        if self._thinking is not None:
            return
        game = match.running_game()
        pace_ms = self._pace_ms // 2 if game.last_seat == seat else self._pace_ms
        earliest = self._clock.monotonic() + pace_ms / 1000
        choice = self._choose("bot", match, seat, match.occupant(seat).bot or "normal")
        default = BotMove(seat, match.n[seat], game.legal_moves(seat)[0])

        async def think() -> None:
            try:
                proposal = default._replace(move=await choice)
            except JobFailed:
                proposal = default
            await self._clock.sleep((earliest - self._clock.monotonic()) * 1000)
            propose(proposal)

        self._thinking = asyncio.create_task(think())
        self._thinking.add_done_callback(lambda _: choice.cancel())

    def accept(self, match: Match, proposal: BotMove) -> entries.Moved | None:
        """The entry for a proposed move, unless its prompt has closed or its player is back."""
        self._thinking = None
        seat, n, move = proposal
        if seat not in match.asked or match.n[seat] != n or match.occupant(seat).bot is None:
            return None
        listed = referee.listed(match.running_game().legal_moves(seat), move)
        return None if listed is None else entries.Moved(seat, n, listed, by="bot")

    def hint(
        self, match: Match, seat: int, on_answer: Callable[[HintAnswer | Refusal], None]
    ) -> None:
        """Answers later, so that the table does not wait for the thinking."""
        seq, n = match.seq, match.n[seat]

        def answer(thought: asyncio.Future[Move]) -> None:
            try:
                on_answer(HintAnswer(seq, n, dict(thought.result())))
            except JobFailed as failure:
                on_answer(refusal_for(failure, "the bot could not think of a move"))

        self._choose("hint", match, seat, "hard").add_done_callback(answer)

    def stop(self) -> None:
        if self._thinking is not None:
            self._thinking.cancel()
            self._thinking = None

    def _choose(self, kind: Kind, match: Match, seat: int, level: Level) -> asyncio.Future[Move]:
        """The position is copied now, so the game may go on while the bot thinks."""
        play = match.running_game()
        moves = play.legal_moves(seat)
        if level == "easy" or len(moves) == 1:
            chosen: asyncio.Future[Move] = asyncio.get_running_loop().create_future()
            chosen.set_result(secrets.choice(moves))
            return chosen
        effort = 1.0 if self.full_effort or level != "hard" else self._workers.effort
        if level == "hard":
            metrics.BOT_EFFORT.observe(effort)
        job = (child.think, play.game, play.state, seat, level, effort)
        return self._workers.run(kind, match.created.game, match.created.table, *job)
