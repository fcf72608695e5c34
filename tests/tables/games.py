"""Games that misbehave, for a server to load."""

import os
from collections import Counter

from wyrmhall.engine import Game, Result, Shapes


class Brittle(Game):
    """Counts to six. `boom` changes the state and then raises, and so does all else on demand."""

    id = name = "brittle"
    seats = (2,)
    shapes = Shapes(dict, dict, [], [])
    version = int(os.environ.get("BRITTLE_VERSION", "1"))

    def setup(self, seats, options, random):
        return {"count": 0, "rolls": [], "cursed": False}

    def to_move(self, state):
        return [state["count"] % 2] if state["count"] < 6 else []

    def legal_moves(self, state, seat):
        return [{"do": "boom"}, {"do": "count"}, {"do": "curse"}]

    def apply(self, state, seat, move, random):
        state["count"] += 1
        state["rolls"].append(random.roll(1000))
        if move["do"] == "boom" or state["cursed"] or os.environ.get("BRITTLE_BROKEN"):
            raise RuntimeError("the rules broke")
        state["cursed"] = move["do"] == "curse"
        return [{"kind": "counted"}]

    def public_view(self, state):
        return {"count": state["count"], "rolls": list(state["rolls"])}

    def private_view(self, state, seat):
        return {}

    def scores(self, state):
        return [state["count"] * int(os.environ.get("BRITTLE_POINTS", "1"))] * 2

    def result(self, state):
        return None if self.to_move(state) else Result([0, 1], "counted")

    def redeal(self, state, viewer, random):
        return self.copy(state)

    def census(self, state):
        return Counter()

    def think(self, state, seat, level, random):
        raise RuntimeError("the bot broke")
