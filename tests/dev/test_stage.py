"""Scripts played in this process, under the built-in games and altered ones."""

import enum
from collections import Counter, deque, namedtuple
from dataclasses import dataclass
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from wyrmhall.dev.messages import AskBot, Job, Report, Script, Setup
from wyrmhall.dev.stage import Stage
from wyrmhall.dev.states import outline
from wyrmhall.engine import Playout, installed_games, load_game

HEART = load_game("dragonheart")


def report(game, script, bot=None):
    return Stage(game, Path(__file__).parent, Job(script, bot)).report()


def after_bot_moves(game, count):
    last = report(game, Script("7"))
    for step in range(count):
        last = report(game, last.script, AskBot(step, "easy", last.scene.to_move))
    return last


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_a_scene_is_the_position_that_a_playout_reaches(game):
    last = after_bot_moves(game, 3)
    sent = msgspec.json.decode(msgspec.json.encode(last), type=Report)
    assert (sent.fault, sent.scene.breach, sent.scene.step) == (None, None, 3)
    play = Playout(game, sent.script.setup.seats, sent.script.setup.options, seed=7)
    for played in sent.script.moves:
        play.play(played.seat, played.move)
    assert sent.scene.board == msgspec.json.decode(msgspec.json.encode(play.board))
    assert sent.scene.state == outline(play.state) != sent.scene.state_before


def test_stepping_back_keeps_the_later_moves_until_a_bot_plays_another():
    last = after_bot_moves(HEART, 4)
    back = report(HEART, replace(last.script, step=1))
    assert back.scene == after_bot_moves(HEART, 1).scene
    assert back.script.moves == last.script.moves
    assert len(report(HEART, back.script, AskBot(1, "normal", [0, 1])).script.moves) == 2


def test_a_bot_moves_only_for_its_seats():
    dealt = report(HEART, Script("7"))
    [first] = dealt.scene.to_move
    assert report(HEART, dealt.script, AskBot(0, "easy", [1 - first])).script.moves == []
    hurried = report(HEART, dealt.script, AskBot(0, "easy", [first], hurry=True))
    assert {played.seat for played in hurried.script.moves} == {first}


def test_a_move_that_raises_leaves_none_of_its_changes():
    class Faulty(type(HEART)):
        def apply(self, state, seat, move, random):
            super().apply(state, seat, move, random)
            raise KeyError("troll")

    failed = after_bot_moves(Faulty(), 1)
    assert failed.fault.message == "Move 1 failed: KeyError: 'troll'"
    assert (failed.fault.file, failed.fault.source) == ("test_stage.py", 'raise KeyError("troll")')
    assert failed.scene == report(HEART, Script("7")).scene
    assert report(HEART, failed.script).scene.step == 1


def test_a_bot_that_raises_is_named():
    class Faulty(type(HEART)):
        def think(self, state, seat, level, random):
            raise SystemExit(3)

    failed = report(Faulty(), Script("7"), AskBot(0, "hard", [0, 1]))
    assert failed.fault.message == "The hard bot failed: SystemExit: 3"
    assert failed.scene.step == 0


def test_a_leak_is_reported_beside_the_position():
    class Leaky(type(HEART)):
        def private_view(self, state, seat):
            return super().private_view(state, 1 - seat)

    assert "something hidden shows there" in report(Leaky(), Script("7")).scene.breach.message


def test_seats_that_the_game_does_not_take_are_refused():
    refused = report(HEART, Script("7", Setup(5, {})))
    assert refused.setup_refused and "takes 2 seats, not 5" in refused.fault.message


def test_any_state_has_an_outline():
    @dataclass(slots=True)
    class State:
        parts: list

    state = State([Counter("aa"), {2, 1}, deque([0.5]), enum.Enum("Suit", "RED").RED, 2**60])
    state.parts += [namedtuple("Spot", "x")(1), {(1, 2): None}, state]
    assert outline(state) == {
        "parts": [
            *({"a": 2}, [1, 2], ["0.5"], "RED", str(2**60), {"x": 1}, {"(1, 2)": None}),
            "(the State that holds this)",
        ]
    }
