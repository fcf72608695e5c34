"""Asks a built-in bot for a move."""

from wyrmhall.engine.game import Game, Level, Move, State
from wyrmhall.engine.randomness import Random
from wyrmhall_protocol.equality import nearest

LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")


def choose_move(game: Game[State], state: State, seat: int, level: Level, random: Random) -> Move:
    """Pick a move for `seat`.

    `random` must not be the match's own stream, or the bot could predict rolls and shuffles.
    """
    moves = game.legal_moves(state, seat)
    if level == "easy" or len(moves) == 1:
        return random.choice(moves)
    # The bot never holds the true state, so it cannot cheat even by accident.
    choice = game.think(game.redeal(state, seat, random), seat, level, random)
    return nearest(moves, choice)
