"""What a player can answer ahead, so that a turn need not wait for them. None looks at a hand."""

from functools import partial

from wyrmhall.engine import Event, Move, StandingAnswer, StandingQuestion
from wyrmhall.games.dragonlance import combat
from wyrmhall.games.dragonlance.moves import END_TURN, PASS, legal_moves
from wyrmhall.games.dragonlance.shapes import Phase
from wyrmhall.games.dragonlance.state import State


def _pass(phase: Phase, state: State, seat: int) -> Move | None:
    return PASS if state.question and state.question.phase == phase else None


_no_dispel = partial(_pass, "dispel")
_no_defence = partial(_pass, "defence_spell")


def _no_dispel_for_others(state: State, seat: int) -> Move | None:
    """The player is still asked in a fight of their own, and when their own card is dispelled."""
    hordes = [casting.horde for casting in state.casting]
    if fight := state.combat:
        hordes += [state.dragons[name].colour for name in (fight.attacker, fight.defender)]
    involved = any(state.hordes[colour].seat == seat for colour in hordes)
    return None if involved else _no_dispel(state, seat)


def _no_defence_but_for_lancer(state: State, seat: int) -> Move | None:
    lancer_attacked = state.combat and state.combat.defender == state.lancer
    return None if lancer_attacked else _no_defence(state, seat)


def _draws(state: State, seat: int, event: Event) -> bool:
    return bool(event["kind"] == "drew" and state.hordes[event["horde"]].seat == seat)


def _end_spent_turn(state: State, seat: int) -> Move | None:
    turn, question = state.turn, state.question
    if not question or question.phase != "move" or turn.points or not turn.attacked:
        return None
    may_attack = any(combat.attacks(state, dragon) for dragon in state.members(turn.horde))
    return None if may_attack else END_TURN


def _give_way(state: State, seat: int) -> Move | None:
    question = state.question
    must = question and question.phase in ("flee", "pushed")
    return legal_moves(state, question)[0] if question and must else None


_UNTIL_A_DRAW = "Pass until I next draw a card"

QUESTIONS = (
    StandingQuestion(
        "dispel",
        "An opponent casts a spell",
        [
            StandingAnswer("until_draw", _UNTIL_A_DRAW, _no_dispel, _draws),
            StandingAnswer("others", "Pass unless it is my fight or spell", _no_dispel_for_others),
            StandingAnswer("always", "Always pass", _no_dispel),
        ],
    ),
    StandingQuestion(
        "defence",
        "One of my dragons is attacked",
        [
            StandingAnswer("until_draw", _UNTIL_A_DRAW, _no_defence, _draws),
            StandingAnswer(
                "but_lancer", "Pass unless it is the Lancer", _no_defence_but_for_lancer
            ),
            StandingAnswer("always", "Always pass", _no_defence),
        ],
    ),
    StandingQuestion(
        "give_way",
        "One of my dragons must flee or is shoved",
        [StandingAnswer("any", "Take any free hex", _give_way)],
    ),
    StandingQuestion(
        "spent",
        "After my fight, with no points or attacks left",
        [StandingAnswer("end_turn", "End my turn", _end_spent_turn)],
    ),
)
