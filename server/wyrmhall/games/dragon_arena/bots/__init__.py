"""The normal and hard bots. They use only whole numbers, so a seed plays the same everywhere."""

from wyrmhall.engine import Level, Move, Random
from wyrmhall.games.dragon_arena.bots import hard, normal
from wyrmhall.games.dragon_arena.bots.lineup import choose_dragon
from wyrmhall.games.dragon_arena.bots.matrix import draw
from wyrmhall.games.dragon_arena.moves import as_move
from wyrmhall.games.dragon_arena.state import State

_WHIM: dict[Level, int] = {"normal": 600, "hard": 150}
"""The largest random bonus that a dragon gets when the bot chooses among them."""


def think(state: State, seat: int, level: Level, random: Random) -> Move:
    if state.phase != "fight":
        action = "pick" if state.phase == "pick" else "send"
        return {"action": action, "dragon": choose_dragon(state, seat, _WHIM[level], random)}
    if level == "normal":
        return as_move(normal.choose(state, seat, random))
    solution = hard.solve(state, seat)
    return as_move(solution.mine[draw(solution.mix, random)])
