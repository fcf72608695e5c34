"""A game in which all that can be seen says whose it is, and after how many moves it was so."""

import re
from typing import NamedTuple

from tests.support.odd_games import Plain
from wyrmhall.engine import Result

MOVES = 6


class Marked(Plain):
    id = name = "marked"
    seats = (2,)

    def to_move(self, state):
        return [len(state["said"]) % 2] if len(state["said"]) < MOVES else []

    def legal_moves(self, state, seat):
        return [{"say": _mark(state, "prompt", seat)}]

    def apply(self, state, seat, move, random):
        state["said"].append(seat)
        return [{"kind": "said", "mark": _mark(state, "board")}]

    def public_view(self, state):
        return {"mark": _mark(state, "board")}

    def private_view(self, state, seat):
        return {"mark": _mark(state, "hand", seat)}

    def result(self, state):
        return None if self.to_move(state) else Result([0], _mark(state, "board"))


class Mark(NamedTuple):
    kind: str
    seat: int | None
    moves: int


def _mark(state, kind, seat=""):
    return f"marked_{kind}_{seat}_{len(state['said'])}"


def marks_in(text):
    found = re.findall(r"marked_([a-z]+)_(\d?)_(\d+)", text)
    return {Mark(kind, int(seat) if seat else None, int(moves)) for kind, seat, moves in found}
