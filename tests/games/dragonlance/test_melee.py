"""Random play seldom meets another dragon, so these games begin crowded, with every card dealt."""

from collections import Counter

import msgspec
import pytest

from tests.games.dragonlance.scene import GAME, Scene
from wyrmhall.engine import Random, choose_move
from wyrmhall.games.dragonlance.board import COURTYARD, HEXES


def melee(random):
    scene = Scene(points=None, advanced=True, terrain=True, max_rounds=6)
    state = scene.state
    places = [at for at in HEXES[19:91] if at not in state.citadels]
    random.shuffle(places)
    items = [citadel.item for citadel in state.citadels.values()]
    for index, name in enumerate(state.dragons):
        item = items.pop() if name.endswith("-2") else ""
        scene.put(name, places[index], random.choice([3, 3, 4, 10]), item=item)
    scene.put("gold-1", "1,0", 10).put("red-1", "1,1", 10)
    for card in state.deck:
        scene.give(random.choice(list(state.hordes)), card.spell)
    return state


def check_places(board):
    dragons, buildings = board["dragons"].values(), {c["hex"] for c in board["citadels"].values()}
    assert len({dragon["hex"] for dragon in dragons}) == len(dragons)
    assert set(Counter(d["colour"] for d in dragons if d["hex"] in COURTYARD).values()) <= {1}
    for dragon in dragons:
        assert (dragon["hex"] in buildings) == (dragon["place"] == "citadel")
        assert (dragon["hex"] == "0,0") == (dragon["place"] == "tower")
        if dragon["place"] == "air":
            assert board["map"]["floors"].get(dragon["hex"], 1) <= dragon["altitude"] <= 10


def fits(value, shapes, tag):
    (shape,) = [one for one in shapes if value[tag] in one.__annotations__[tag].__args__]
    plain = msgspec.json.decode(msgspec.json.encode(value))
    return msgspec.to_builtins(msgspec.convert(plain, shape)) == plain


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.long
def test_a_melee_keeps_every_dragon_legally_placed_and_every_message_in_shape(seed):
    random = Random(seed)
    state = melee(random)
    census, fights = GAME.census(state), 0
    while seats := GAME.to_move(state):
        moves = GAME.legal_moves(state, seats[0])
        bold = [move for move in moves if move["action"] in ("attack", "cast", "use_item")]
        move = random.choice(bold if bold and random.chance(50) else moves)
        if random.chance(15):
            move = choose_move(GAME, state, seats[0], random.choice(["normal", "hard"]), random)
        if move["action"] == "end_turn":
            check_places(GAME.public_view(state))
        events = GAME.apply(state, seats[0], move, random)
        fights += sum(event["kind"] == "fought" for event in events)
        assert fits(move, GAME.shapes.moves, "action")
        assert all(fits(event, GAME.shapes.events, "kind") for event in events)
        assert GAME.census(state) == census
    assert fights
