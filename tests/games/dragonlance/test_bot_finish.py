"""A bot that can win in this turn does so, by the shortest way."""

import pytest

from tests.games.dragonlance.scene import GAME, Scene
from wyrmhall.engine import Random, choose_move
from wyrmhall.games.dragonlance.state import Question

pytestmark = pytest.mark.parametrize("level", ["normal", "hard"])


def suggestion(scene, level):
    return choose_move(GAME, scene.state, scene.seat, level, Random(0))


def moves_to_win(scene, level):
    """The actions with which the seat to move wins. It may roll no die."""
    seat, actions = scene.seat, []
    while not scene.state.result:
        move = suggestion(scene, level)
        actions.append(move["action"])
        scene.play(**move)
    assert scene.state.result.winners == [seat]
    return actions


def last_turn(points):
    scene = Scene("blue", seats=2, max_rounds=1).end_turn()
    scene.state.turn.rolled, scene.state.turn.points = True, points
    scene.state.question = Question("move", "gold")
    return scene


@pytest.mark.parametrize("points", [1, 2, 3, 6, 20])
@pytest.mark.parametrize("options", [{}, {"advanced": True, "terrain": True, "hordes": 3}])
def test_it_lands_at_once_with_points_to_spare(level, points, options):
    scene = Scene(points=points, seats=2, **options).keep("gold", 3)
    scene.put("gold-2", "5,1", 2).put("gold-3", "10,0", 1, lance=True)
    assert moves_to_win(scene, level) == ["descend"]


def test_it_starts_no_fight_on_the_way_to_a_win(level):
    scene = Scene(points=9).put("gold-3", "8,0", 2, lance=True).put("red-1", "7,0", 2)
    assert sorted(moves_to_win(scene, level)) == ["descend", "descend", "fly", "fly"]


def test_it_passes_through_the_wall_to_win(level):
    scene = Scene(points=9).put("gold-1", "2,-1", 1, lance=True).give("gold", "passwall")
    assert moves_to_win(scene, level)[0] == "cast"


def test_it_moves_its_own_dragon_out_of_the_gate(level):
    scene = Scene(points=10).put("gold-3", "2,0", 1, lance=True).put("gold-1", "3,0", 4)
    assert len(moves_to_win(scene, level)) == 10


def test_it_keeps_the_die_that_wins_and_not_the_one_that_draws_a_card(level):
    scene = Scene("green", points=None, advanced=True).put("green-3", "10,-10", 4, lance=True)
    assert moves_to_win(scene.play("roll", [2, 4]), level) == ["pick_die", *["descend"] * 4]


def test_it_ends_the_last_turn_when_that_wins(level):
    scene = last_turn(0).put("gold-1", "7,0", 2, lance=True).put("blue-1", "8,0", 2)
    assert moves_to_win(scene, level) == ["end_turn"]


def test_it_takes_the_lance_in_the_last_turn(level):
    scene = last_turn(3).put("gold-1", "1,0", 8).put("blue-1", "2,0", 8)
    assert moves_to_win(scene, level) == ["climb", "climb", "fly", "end_turn"]


def test_it_strikes_the_last_enemy_when_no_dice_can_save_it(level):
    scene = Scene(points=9, seats=2).keep("blue", 1).put("blue-1", "8,0", 1)
    scene.put("gold-1", "2,0", 1, lance=True).fly("gold-1", "3,0", "4,0", "5,0", "6,0", "7,0")
    scene.state.turn.points = 3
    assert suggestion(scene, level).get("target") == "blue-1"


def test_it_plays_on_when_enemies_bar_the_way_home(level):
    scene = Scene(points=20).put("gold-3", "7,0", 3, lance=True)
    for number, place in enumerate(["8,0", "7,1", "6,1", "6,0", "7,-1"], 1):
        scene.put(f"red-{number}", place, 10)
    assert suggestion(scene.put("blue-1", "8,-1", 10), level) in scene.moves()
