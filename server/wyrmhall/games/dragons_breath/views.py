"""The board. An unchanged part is the same object as before, so a diff skips it."""

from functools import lru_cache

from wyrmhall.games.dragons_breath import shapes
from wyrmhall.games.dragons_breath.components import CARDS, ODDS
from wyrmhall.games.dragons_breath.state import Amulet, Layer, Player, State


def board(state: State) -> shapes.Board:
    view: shapes.Board = {
        "round": state.round,
        "rounds": state.rounds,
        "phase": state.phase,
        "fire_breather": state.fire_breather,
        "lifted": state.lifted,
        "egg_fell": state.egg_fell,
        "nest": _nest(state.nest),
        "fallen": state.fallen,
        "chest": state.chest,
        "aside": state.aside,
        "deck": sum(map(len, state.deck)),
        "players": {str(seat): _player(player) for seat, player in enumerate(state.players)},
    }
    if state.phase != "over":
        view["turn"] = state.turn
    if state.phase == "lift":
        view["odds"] = ODDS[state.lifted]
    return view


@lru_cache(maxsize=1024)
def _nest(nest: tuple[Layer, ...]) -> dict[str, dict[str, shapes.Colour]]:
    return {
        str(ring): {str(place): stone for place, stone in enumerate(layer) if stone}
        for ring, layer in enumerate(nest, start=1)
    }


@lru_cache(maxsize=4096)
def _player(player: Player) -> shapes.Player:
    return {
        "amulets": {
            amulet.card: _amulet(amulet, slot) for slot, amulet in enumerate(player.slots) if amulet
        },
        "completed": player.completed,
        "values": [CARDS[card].points for card in player.completed],
        "score": player.score,
    }


@lru_cache(maxsize=4096)
def _amulet(amulet: Amulet, slot: int) -> shapes.OpenAmulet:
    card = CARDS[amulet.card]
    settings: list[shapes.Setting] = [{"space": space} for space in card.spaces]
    for index, stone in enumerate(amulet.stones):
        if stone:
            settings[index]["stone"] = stone
        if index in amulet.shifted:
            settings[index]["shifted"] = True
    return {"slot": slot, "points": card.points, "spaces": settings}
