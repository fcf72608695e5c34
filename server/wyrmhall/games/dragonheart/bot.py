"""Dragonheart's bots: `normal` scores each play by a heuristic; `hard` weighs the best few."""

from functools import cache

from wyrmhall.engine import Random
from wyrmhall.engine.network import Network
from wyrmhall.games.dragonheart.heuristic import worth
from wyrmhall.games.dragonheart.moves import legal_moves
from wyrmhall.games.dragonheart.outlook import Outlook, lead
from wyrmhall.games.dragonheart.rules import take_turn
from wyrmhall.games.dragonheart.shapes import Play
from wyrmhall.games.dragonheart.state import State


def sensible_play(state: State, seat: int) -> Play:
    return max(legal_moves(state, seat), key=lambda play: worth(state, seat, play))


def weighed_play(state: State, seat: int, breadth: int, random: Random) -> Play:
    """Of the best `breadth` plays, the one after which the network expects the largest lead."""
    plays = shortlist(state, seat, breadth)
    if state.last_turn:
        return max(plays, key=lambda play: _final_lead(state.copy(), seat, play, random))
    outlook = Outlook(state, seat)
    return max(plays, key=lambda play: _network().value(outlook.features(play, random)))


def shortlist(state: State, seat: int, breadth: int) -> list[Play]:
    return sorted(legal_moves(state, seat), key=lambda play: -worth(state, seat, play))[:breadth]


def _final_lead(state: State, seat: int, play: Play, random: Random) -> float:
    take_turn(state, seat, play, random)
    return lead(state, seat)


@cache
def _network() -> Network:
    return Network.load(__package__, "network.json")
