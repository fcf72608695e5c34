"""Tiny games with the oddities that a plug-in may have."""

import json
import multiprocessing
import os
import re
import threading
from collections import Counter

from wyrmhall.engine import Game, Options, Result, Shapes


class Plain(Game):
    """Each seat says 1 or true once, and seat 0 wins. A bot says true."""

    id = name = "plain"
    seats = (1, 2, 3)
    shapes = Shapes(dict, dict, [], [])

    def setup(self, seats, options, random):
        return {"seats": seats, "said": [], **options}

    def to_move(self, state):
        return [len(state["said"])] if len(state["said"]) < state["seats"] else []

    def legal_moves(self, state, seat):
        return [{"say": 1}, {"say": True}]

    def apply(self, state, seat, move, random):
        state["said"].append(move["say"])
        return []

    def public_view(self, state):
        return {"last": state["said"][-1:] or [1]}

    def private_view(self, state, seat):
        return self.public_view(state)

    def scores(self, state):
        return [0] * state["seats"]

    def result(self, state):
        return None if self.to_move(state) else Result([0], "said")

    def redeal(self, state, viewer, random):
        return self.copy(state)

    def census(self, state):
        return Counter()

    def think(self, state, seat, level, random):
        return {"say": True}


def sleep():
    threading.Event().wait()


def spin():
    """In C, where neither a signal handler nor another thread gets to run."""
    re.match("(a+)+b", "a" * 99)


def crash():
    os._exit(7)


def fail():
    raise RuntimeError("no idea")


class Fault(Options, frozen=True):
    fault: str = "sleep"


class Faulty(Plain):
    """Whatever a worker does with it goes wrong."""

    id = name = "faulty"
    options_type = Fault

    def legal_moves(self, state, seat):
        if multiprocessing.current_process().daemon:
            globals()[state["fault"]]()
        return super().legal_moves(state, seat)


class Cooperative(Plain):
    id = name = "cooperative"

    def teams(self, seats, options):
        return [list(range(seats))]

    def result(self, state):
        return super().result(state) and Result(range(state["seats"]), "said")


class Ending(Options, frozen=True):
    winners: tuple[int, ...] = ()
    ranks: str = "null"
    """As JSON, since a request cannot hold a float."""
    teams: list[list[int]] | None = None


class Scripted(Plain):
    """It ends as its options say."""

    id = name = "scripted"
    options_type = Ending

    def teams(self, seats, options):
        return options["teams"] or super().teams(seats, options)

    def result(self, state):
        ranks = json.loads(state["ranks"])
        return super().result(state) and Result(state["winners"], "said", ranks)
