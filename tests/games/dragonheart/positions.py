"""Set up a Dragonheart position and play from it."""

from wyrmhall.engine import Random
from wyrmhall.games.dragonheart import Dragonheart
from wyrmhall.games.dragonheart.state import Player, State

GAME = Dragonheart()
FILLER = ("petrified_dragon", 2)


def position(*hand, fill=FILLER, **spaces):
    """Seat 0 is to move with `hand`. Every other card in a hand or deck is `fill`."""
    padded = sorted([*hand, *[fill] * (5 - len(hand))])
    state = State((Player(tuple(padded), [fill] * 10), Player((fill,) * 5, [fill] * 10)), turn=0)
    for picture, values in spaces.items():
        state.put(picture, tuple(values))
    return state


def play(state, picture, *values, take=None, seed=0):
    move = {"play": picture, "values": list(values)} | ({"take": take} if take else {})
    (seat,) = GAME.to_move(state)
    assert move in GAME.legal_moves(state, seat)
    return GAME.apply(state, seat, move, Random(seed))


def space(state, picture):
    return GAME.public_view(state)["spaces"][picture]


def pile(state, seat=0):
    return list(GAME.private_view(state, seat)["pile"])
