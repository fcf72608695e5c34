"""Positions written as text: a hand is card ids between spaces, and a wild's number follows `=`."""

from wyrmhall.engine import Playout
from wyrmhall.games.reign_of_dragoness.cards import CARDS, DECKS

GAME = "reign-of-dragoness"
PASS = {"action": "pass"}


def position(*hands, rounds=5, opened=True):
    """Seat 0 is to lead. Unless `opened`, it opens the round with the lowest card of its hand."""
    play = Playout(GAME, len(hands), {"rounds": rounds})
    state = play.state
    state.hands = [tuple(sorted(CARDS[card] for card in hand.split())) for hand in hands]
    rest = list(DECKS[len(hands)])
    for card in sum(state.hands, ()):
        rest.remove(card)
    state.turn = 0
    state.spent = (rest.pop(0),) if opened else ()
    state.opening = state.spent[0] if opened else state.hands[0][0]
    state.aside = tuple(rest)
    return play


def written(move):
    if move == PASS:
        return "pass"
    cards = [
        f"{card}={number}" if card in ("page", "squire", "knight") else card
        for card, number in zip(move["cards"], move["numbers"], strict=True)
    ]
    return " ".join(["revive"] * (move["action"] == "revive") + cards)


def offered(play, pattern=None):
    moves = play.moves(play.to_move[0])
    return [written(move) for move in moves if pattern in (None, move.get("pattern"))]


def run(play, *texts):
    """Play moves in turn, and return the last one's events."""
    for text in texts:
        seat = play.to_move[0]
        events = play.play(seat, play.moves(seat)[offered(play).index(text)])
    return events
