"""Which moves would trigger the end, so that a client can warn of them without the rules."""

from wyrmhall.games.dragonheart.components import HAND_SIZE, LAST_VOYAGE, SLOTS
from wyrmhall.games.dragonheart.moves import legal_moves
from wyrmhall.games.dragonheart.shapes import Cause, EndingPlay, Play
from wyrmhall.games.dragonheart.state import State

_LARGEST_DRAW = HAND_SIZE + 1


def ending_plays(state: State, seat: int) -> list[EndingPlay]:
    if seat != state.turn or state.last_turn or state.over:
        return []
    player = state.players[seat]
    # Every move makes this view, and few turns are near the end.
    may_sail = state.voyages + 1 == LAST_VOYAGE and "ship" in dict(player.hand)
    if not may_sail and len(player.deck) > _LARGEST_DRAW:
        return []
    return [
        {"move": move, "cause": cause}
        for move in legal_moves(state, seat)
        if (cause := _cause(state, seat, move))
    ]


def _cause(state: State, seat: int, move: Play) -> Cause | None:
    player, laid = state.players[seat], len(move["values"])
    sails = move["play"] == "ship" and len(state.spaces["ship"]) + laid == SLOTS["ship"]
    if sails and state.voyages + 1 == LAST_VOYAGE:
        return "voyages"
    takes_dragon = move.get("take") == "petrified_dragon" and bool(state.spaces["petrified_dragon"])
    full_hand = HAND_SIZE + (takes_dragon or state.dragon == seat)
    drawn = full_hand - (len(player.hand) - laid)
    return "deck" if drawn >= len(player.deck) else None
