import pytest

from tests.games.dragonheart.positions import GAME, position
from wyrmhall.engine import Random, choose_move

pytestmark = pytest.mark.parametrize("level", ["normal", "hard"])


def choice(state, level):
    return choose_move(GAME, state, 0, level, Random(1))


def test_a_bot_takes_a_rich_stack_that_the_opponent_could_reach(level):
    state = position(("fire_dragon", 2), fill=("treasure", 1), treasure=[4, 3, 3])
    state.players[1].deck = [("fire_dragon", 3)] * 10
    assert choice(state, level) == {"play": "fire_dragon", "values": [2]}


def test_a_bot_does_not_lay_the_third_dwarf_for_the_opponent(level):
    state = position(("dwarf", 3), fill=("ship", 0), dwarf=[3, 2])
    state.players[1].hand, state.players[1].deck = (("dwarf", 1),) * 5, [("dwarf", 1)] * 10
    assert choice(state, level)["play"] == "ship"


def test_a_bot_takes_the_figure_to_win_on_the_last_turn(level):
    state = position(("sorceress", 1), treasure=[4], petrified_dragon=[2])
    state.last_turn, state.dragon, state.players[1].score = True, 1, 4
    assert choice(state, level).get("take") == "petrified_dragon"
