from typing import TypedDict

import msgspec
import pytest
from jsonschema import Draft202012Validator

from tests.engine.games import Board, Lay, Private, Toy
from wyrmhall.engine import Playout, Shapes, game_schema, installed_games


def validator(game, name):
    return Draft202012Validator(game_schema(game) | {"$ref": f"#/$defs/{name}"})


def as_sent(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.id)
def test_what_a_game_sends_fits_its_schema(game):
    Draft202012Validator.check_schema(game_schema(game))
    play = Playout(game)
    moves, events = validator(game, "Move"), validator(game, "Event")
    for count in range(12):
        seat = play.to_move[0]
        move = play.suggest(seat, "easy", seed=count)
        moves.validate(as_sent(move))
        for event in play.play(seat, move):
            events.validate(as_sent(event))
    validator(game, "Options").validate(play.options)
    validator(game, "Board").validate(as_sent(play.board))
    validator(game, "Private").validate(as_sent(play.private(0)))
    assert not events.is_valid({"kind": "no such kind"})
    assert not validator(game, "Board").is_valid({})


def test_a_game_may_use_the_standard_names_for_shapes_of_its_own():
    class Move(TypedDict):
        to: int

    class Clashing(Toy):
        shapes = Shapes(Board, Private, [Move, Lay], [])

    Draft202012Validator.check_schema(game_schema(Clashing()))
    moves = validator(Clashing(), "Move")
    assert [moves.is_valid(move) for move in ({"to": 1}, {"lay": "a"}, {})] == [True, True, False]
    assert not validator(Clashing(), "Event").is_valid({"kind": "laid"})
