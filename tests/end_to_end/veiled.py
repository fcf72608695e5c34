"""Each built-in game with a fixed deal, shown through a redeal of all that seat 0 cannot know.

`VEIL` picks the redeal. Two servers with different veils so play one history in which only the
hidden things differ.
"""

import os
from importlib.metadata import entry_points

from wyrmhall.engine import Game, Random

VIEWER = 0


def veiled(game):
    class Veiled(Game):
        id, name, seats, shapes = f"veiled-{game.id}", game.name, game.seats, game.shapes
        resolve_options = staticmethod(game.resolve_options)

        def setup(self, seats, options, random):
            fixed = Random(1)
            return self._veil({"real": game.setup(seats, options, fixed), "random": fixed})

        def _veil(self, state):
            state["shown"] = game.redeal(state["real"], VIEWER, Random(os.environ["VEIL"]))
            return state

        def apply(self, state, seat, move, random):
            events = game.apply(state["real"], seat, move, state["random"])
            self._veil(state)
            return events

        def to_move(self, state):
            return game.to_move(state["shown"])

        def legal_moves(self, state, seat):
            return game.legal_moves(state["shown" if seat == VIEWER else "real"], seat)

        def public_view(self, state):
            return game.public_view(state["shown"])

        def private_view(self, state, seat):
            return game.private_view(state["shown"], seat) | {"mark": self._mark(seat)}

        def _mark(self, seat):
            """Makes the others' views differ in a game, or at a moment, that hides no hand."""
            return "" if seat == VIEWER else os.environ["VEIL"]

        def scores(self, state):
            return game.scores(state["real"])

        def result(self, state):
            return game.result(state["real"])

        def redeal(self, state, viewer, random):
            return state

        def census(self, state):
            return game.census(state["real"])

    return Veiled


def __getattr__(name):
    for point in entry_points(group="wyrmhall.games"):
        if point.name.replace("-", "_") == name:
            return veiled(point.load()())
    raise AttributeError(name)
