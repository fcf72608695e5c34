"""A game whose players say who is to move next."""

from collections import Counter

from wyrmhall.engine import Game, Result, Shapes


class Relay(Game):
    """Seat 0 begins. A move names the seats that are asked next, and naming none ends the game."""

    id, name = "relay", "Relay"
    seats = (2, 3)
    shapes = Shapes(dict, dict, [], [])

    def setup(self, seats, options, random):
        return {"seats": seats, "asked": [0], "moves": 0}

    def to_move(self, state):
        return state["asked"]

    def legal_moves(self, state, seat):
        following = [(seat + 1) % state["seats"]]
        others = [each for each in ([0], [1], [0, 1], []) if each != following]
        return [{"ask": each} for each in (following, *others)]

    def undoable(self, state, seat, move):
        return True

    def apply(self, state, seat, move, random):
        state["asked"], state["moves"] = move["ask"], state["moves"] + 1
        return [{"kind": "asked", "count": state["moves"]}]

    def public_view(self, state):
        return {}

    def private_view(self, state, seat):
        return {}

    def scores(self, state):
        return [0] * state["seats"]

    def result(self, state):
        return None if state["asked"] else Result([0], "done")

    def redeal(self, state, viewer, random):
        return self.copy(state)

    def census(self, state):
        return Counter()
