"""What each side sees. An unchanged part is the same object as before, so a diff skips it."""

from functools import lru_cache

from wyrmhall.games.dragonheart.ending import ending_plays
from wyrmhall.games.dragonheart.shapes import Board, Private, Sizes
from wyrmhall.games.dragonheart.state import State


@lru_cache(maxsize=4096)
def _sizes(hand: int, deck: int, pile: int) -> Sizes:
    return {"hand": hand, "deck": deck, "pile": pile}


def board(state: State) -> Board:
    green, red = state.players
    view: Board = {
        "spaces": state.faces.copy(),  # type: ignore[typeddict-item]
        "below_ship": state.below_ship,
        "voyages": state.voyages,
        "players": {
            "0": _sizes(len(green.hand), len(green.deck), len(green.pile)),
            "1": _sizes(len(red.hand), len(red.deck), len(red.pile)),
        },
    }
    if state.dragon is not None:
        view["dragon"] = state.dragon
    if state.last_turn:
        view["last_turn"] = True
    if state.over:
        view["revealed"] = {
            str(seat): {"pile": player.pile, "score": player.score}
            for seat, player in enumerate(state.players)
        }
    return view


def private(state: State, seat: int) -> Private:
    player = state.players[seat]
    view: Private = {"hand": player.hand, "pile": player.pile, "score": player.score}
    if ending := ending_plays(state, seat):
        view["ending"] = ending
    return view
