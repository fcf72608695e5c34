"""The standing answers at a running match: which still hold, and which moves they make now."""

import logging
from collections.abc import Iterable, Mapping, Sequence

from wyrmhall.engine import Event, Move
from wyrmhall.engine.standing import PublicPosition
from wyrmhall.match.running_game import RunningGame
from wyrmhall_protocol.equality import position

MAX_IN_A_ROW = 100
"""Then the player is asked, so that a plug-in's answers cannot play on for ever."""

log = logging.getLogger(__name__)


class StandingAnswers:
    __slots__ = ("_by_seat", "_in_a_row", "_play", "at_once", "due", "just_ended")

    def __init__(self, play: RunningGame, at_once: bool) -> None:
        self._play = play
        self._by_seat: dict[int, dict[str, str]] = {}
        self._in_a_row = 0
        self.at_once = at_once
        """Whether a move is made without a pause, so that its player need not see the prompt."""
        self.due: dict[int, Move] = {}
        """The move of each seat whose open prompt has an answer."""
        self.just_ended: dict[int, dict[str, str]] = {}
        """What is left to each seat that had an answer ended by the last entry."""

    def of(self, seat: int) -> dict[str, str]:
        return self._by_seat.get(seat, {})

    def answers_at_once(self, seat: int) -> bool:
        return self.at_once and seat in self.due

    def lasting(
        self, seat: int, left: Mapping[str, str], events: Iterable[Event]
    ) -> dict[str, str]:
        """Those of the answers that none of the events ends."""
        try:
            return self._position().lasting(seat, left, events)
        except Exception:
            log.exception("a standing answer of %s raised, and was dropped", self._play.game.id)
            return {}

    def put(self, seat: int, left: dict[str, str], asked: Sequence[int]) -> None:
        """Replace a seat's answers. `asked` are the people who hold a prompt."""
        self._by_seat[seat] = left
        self._find_due(asked)

    def follow(self, events: Sequence[Event], asked: Sequence[int], answered: bool) -> None:
        """Take in a new entry, which is a standing answer's own move if `answered`."""
        self._in_a_row = self._in_a_row + 1 if answered else 0
        self.just_ended = {
            seat: lasting
            for seat, left in self._by_seat.items()
            if left and (lasting := self.lasting(seat, left, events)) != left
        }
        self._by_seat |= self.just_ended
        self._find_due(asked if self._in_a_row < MAX_IN_A_ROW else ())

    def _find_due(self, asked: Sequence[int]) -> None:
        moves = {seat: self._move(seat) for seat in asked if self.of(seat)}
        self.due = {seat: move for seat, move in moves.items() if move is not None}

    def _move(self, seat: int) -> Move | None:
        """If a faulty plug-in gives no legal move, the player is asked."""
        try:
            move, legal = self._position().move(seat, self.of(seat)), self._play.legal_moves(seat)
            index = None if move is None else position(legal, move)
        except Exception:
            log.exception("a standing answer of %s raised", self._play.game.id)
            return None
        return None if index is None else legal[index]

    def _position(self) -> PublicPosition:
        return PublicPosition(self._play.game, self._play.state)
