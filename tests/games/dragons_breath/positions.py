"""Set up a Dragon's Breath position and play from it."""

from wyrmhall.engine import Random
from wyrmhall.games.dragons_breath import DragonsBreath
from wyrmhall.games.dragons_breath.components import CARDS
from wyrmhall.games.dragons_breath.state import Amulet, Player

GAME = DragonsBreath()


def start(seats=2, seed=0, game=GAME, **options):
    return game.setup(seats, game.resolve_options(seats, options), Random(seed))


def amulet(card, *stones):
    """An amulet with `stones` on its first spaces."""
    return Amulet(card, (*stones, *[None] * (len(CARDS[card].spaces) - len(stones))))


def collecting(fallen, *amulets, seats=2, turn=1, lifted=1, game=GAME):
    """Seat 0 breathes fire, and seat 1 is a child with `amulets`."""
    state = start(seats, game=game)
    state.players = [Player(), Player(amulets), *[Player()] * (seats - 2)]
    state.deck = (("gyv", "bgy", "rbgy", "bb", "gg", "vv", "yy"),)
    state.fire_breather, state.turn, state.phase, state.lifted = 0, turn, "collect", lifted
    state.fallen = tuple(sorted(fallen.split()))
    return state


def moves(state):
    return list(GAME.legal_moves(state, state.turn))


def play(state, move, random=None):
    assert move in moves(state)
    return GAME.apply(state, state.turn, move, random or Random(0))


def place(stone, card, space=None):
    return {"place": stone, "amulet": card, "space": space or stone}


def shift(stone, source, card, from_space=None, space=None):
    return {
        "shift": stone,
        "from_amulet": source,
        "from_space": from_space or stone,
        "amulet": card,
        "space": space or stone,
    }
