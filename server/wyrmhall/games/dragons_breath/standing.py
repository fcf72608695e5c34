"""What a player can answer ahead. The game has no hands, so everyone knows a seat's moves."""

from wyrmhall.engine import Move, StandingAnswer, StandingQuestion
from wyrmhall.games.dragons_breath.moves import legal_moves
from wyrmhall.games.dragons_breath.state import State


def _only_move(state: State, seat: int) -> Move | None:
    moves = legal_moves(state, seat)
    return moves[0] if len(moves) == 1 else None


QUESTIONS = (
    StandingQuestion(
        "forced", "I have only one move", [StandingAnswer("play", "Play it for me", _only_move)]
    ),
)
