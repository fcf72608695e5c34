"""The passes that a player can leave ahead. Each looks only at the pile and at hand sizes."""

from collections.abc import Callable
from functools import partial

from wyrmhall.engine import Event, Move, StandingAnswer, StandingQuestion
from wyrmhall.games.reign_of_dragoness.cards import number_of
from wyrmhall.games.reign_of_dragoness.patterns import Form, Pattern
from wyrmhall.games.reign_of_dragoness.rules import PASS
from wyrmhall.games.reign_of_dragoness.state import State


def _pass_if(holds: Callable[[Pattern], bool], state: State, seat: int) -> Move | None:
    """Whoever leads must play."""
    return PASS if state.pile and holds(state.pile[-1].pattern) else None


_pass = partial(_pass_if, lambda top: True)


def _pass_if_short(state: State, seat: int) -> Move | None:
    return _pass_if(lambda top: len(top.cards) > len(state.hands[seat]), state, seat)


def _round_ends(state: State, seat: int, event: Event) -> bool:
    return bool(event["kind"] == "round_ended")


def _pile_ends(state: State, seat: int, event: Event) -> bool:
    """A revive lowers the pile, so the player may now want to answer it."""
    return event["kind"] in ("pile_won", "round_ended") or bool(event.get("revived"))


def _by_height(id: str, name: str, *forms: Form) -> StandingQuestion[State]:
    def from_number(lowest: int, text: str) -> StandingAnswer[State]:
        def holds(top: Pattern) -> bool:
            return top.form in forms and number_of(top.strength) >= lowest

        return StandingAnswer(f"from_{lowest}", text, partial(_pass_if, holds), _round_ends)

    kind, size = forms[0]
    numbers = range(12, size if kind == "run" else 1, -1)
    words = "Pass if it reaches {} or higher" if kind == "run" else "Pass on {} or higher"
    higher = [from_number(number, words.format(number)) for number in numbers]
    return StandingQuestion(id, f"{name}, this round", [from_number(1, "Always pass"), *higher])


QUESTIONS = (
    StandingQuestion(
        "any",
        "Whatever is played",
        [
            StandingAnswer("pile", "Pass on this pile", _pass, _pile_ends),
            StandingAnswer("round", "Pass for the rest of this round", _pass, _round_ends),
        ],
    ),
    _by_height("singles", "A single", ("single", 1)),
    _by_height("pairs", "A pair", ("set", 2)),
    _by_height("sets", "A set of three or more", ("set", 3), ("set", 4), ("set", 5)),
    _by_height("runs", "A run of three", ("run", 3)),
    _by_height("long_runs", "A run of four or five", ("run", 4), ("run", 5)),
    StandingQuestion(
        "short",
        "A pattern with more cards than I hold",
        [StandingAnswer("pass", "Always pass", _pass_if_short)],
    ),
)
