"""Gets a table's bots to move, one at a time and at a pace that people can follow."""

import asyncio
import logging
from collections.abc import Callable

from wyrmhall import metrics
from wyrmhall.engine import Move
from wyrmhall.tables import referee
from wyrmhall.tables.match import Match
from wyrmhall.tables.services import Services
from wyrmhall_protocol import entries

log = logging.getLogger(__name__)


class BotDriver:
    __slots__ = ("_services", "_thought", "_wake", "proposal")

    def __init__(self, services: Services, wake: Callable[[], None]) -> None:
        self._services = services
        self._wake = wake
        self._thought: asyncio.Task[None] | None = None
        self.proposal: tuple[int, int, Move] | None = None

    def start(self, match: Match, seat: int) -> None:
        if self._thought is not None:
            return
        settings, play = self._services.settings, match.running_play()
        pace_ms = 0 if settings.no_rate_limits else settings.bot_pace_ms
        if play.last_seat == seat:
            pace_ms //= 2
        choice = self._services.workers.think(play, seat, match.occupant(seat).bot or "normal")
        default = play.legal_moves(seat)[0]
        self._thought = asyncio.create_task(
            self._propose(match, seat, match.n[seat], choice, default, pace_ms)
        )

    async def _propose(
        self,
        match: Match,
        seat: int,
        n: int,
        choice: asyncio.Future[Move],
        move: Move,
        pace_ms: int,
    ) -> None:
        loop = asyncio.get_running_loop()
        earliest = loop.time() + pace_ms / 1000
        try:
            move = await choice
        except Exception:
            metrics.RULE_ERRORS.inc()
            log.exception("a bot failed at table %s, and plays the default", match.created.table)
        await asyncio.sleep(earliest - loop.time())
        self.proposal = (seat, n, move)
        self._wake()

    def take(self, match: Match) -> entries.Moved | None:
        """The proposed move, unless the game has moved on from it."""
        proposal, self.proposal, self._thought = self.proposal, None, None
        if proposal is None:
            return None
        seat, n, move = proposal
        if seat not in match.asked or match.n[seat] != n or match.occupant(seat).bot is None:
            return None
        listed = referee.listed(match.running_play().legal_moves(seat), move)
        return None if listed is None else entries.Moved(seat, n, listed, by="bot")

    def stop(self) -> None:
        if self._thought is not None:
            self._thought.cancel()
