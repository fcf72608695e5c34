import pytest

from tests.games.dragons_breath.positions import GAME, amulet, collecting, place, play, start
from wyrmhall.engine import Random, choose_move

pytestmark = pytest.mark.parametrize("level", ["normal", "hard"])


def choice(state, level):
    return choose_move(GAME, state, state.turn, level, Random(1))


def test_a_child_completes_the_richer_amulet(level):
    rich = amulet("rbgy", "red", "blue", "green")
    state = collecting("yellow", amulet("yy", "yellow"), rich, lifted=3)
    state.deck = ()
    while state.round == 1:
        play(state, choice(state, level))
    assert "rbgy" in state.players[1].completed


def test_a_child_shifts_stones_to_finish_an_amulet_with_the_last_stone(level):
    state = collecting("green", amulet("rbg"), amulet("ry", "red"), amulet("bv", "blue"), lifted=3)
    for _ in range(2):
        play(state, choice(state, level))
    assert choice(state, level) == place("green", "rbg")
    play(state, place("green", "rbg"))
    assert GAME.scores(state) == [0, 2]


def test_a_child_wins_with_the_last_stone_and_leaves_a_richer_amulet_unfinished(level):
    state = collecting("yellow", amulet("yy", "yellow"), amulet("rbgy", "red", "blue"), lifted=3)
    state.round = state.rounds
    play(state, choice(state, level))
    assert GAME.result(state).winners == [1]


def test_the_fire_breather_takes_the_stones_that_a_child_needs(level):
    needy = amulet("rbgy", "red", "blue", "green")
    state = collecting("red violet yellow yellow", needy, turn=0, lifted=3)
    assert choice(state, level) == {"hoard": ["yellow", "yellow"]}


def test_the_fire_breather_guards_the_egg_only_while_it_is_up(level):
    state = start()
    state.lifted, state.nest = 1, ((), *state.nest[1:])
    assert choice(state, level) == {"lift": "briskly"}
    state.egg_fell = True
    assert choice(state, level) == {"lift": "gently"}
