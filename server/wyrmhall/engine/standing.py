"""Works out what a seat's standing answers do, from nothing but what a spectator could know."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from wyrmhall.engine.game import Event, Game, Move, StandingAnswer
from wyrmhall.engine.randomness import FastRandom


class PublicPosition:
    """A position without its secrets. `left` maps a question's id to that of a seat's answer."""

    def __init__(self, game: Game[Any], state: Any) -> None:
        self._game = game
        self._state = game.redeal(state, None, FastRandom("standing"))

    def move(self, seat: int, left: Mapping[str, str]) -> Move | None:
        """What these answers play for a seat that is asked now."""
        moves = (answer.move(self._state, seat) for _, answer in self._answers(left))
        return next((move for move in moves if move is not None), None)

    def lasting(
        self, seat: int, left: Mapping[str, str], events: Iterable[Event]
    ) -> dict[str, str]:
        """Those of the answers that none of the events ends."""
        own = [event for event in events if not event["kind"].startswith("table.")]
        return {
            question: answer.id
            for question, answer in self._answers(left)
            if not (answer.ends and any(answer.ends(self._state, seat, each) for each in own))
        }

    def _answers(self, left: Mapping[str, str]) -> Iterator[tuple[str, StandingAnswer[Any]]]:
        for question in self._game.standing_questions:
            if (chosen := left.get(question.id)) is not None:
                yield from ((question.id, each) for each in question.answers if each.id == chosen)
