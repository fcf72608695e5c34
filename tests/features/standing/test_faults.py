"""A plug-in's faulty standing answers cost nothing but themselves, and rows keep their order."""

import pytest

from tests.engine.games import Toy, standing
from wyrmhall.engine import StandingAnswer
from wyrmhall.match.running_game import Deal, RunningGame
from wyrmhall.match.standing import MAX_IN_A_ROW, StandingAnswers
from wyrmhall.tables.standing_rows import LeftAnswers

pytestmark = pytest.mark.expect_errors("a standing answer of toy raised")


def answers_with(move, ends=None):
    game = Toy()
    game.standing_questions = standing(StandingAnswer("a", "An answer", move, ends))
    game.legal_moves = lambda state, seat: [{"lay": "a"}]
    answers = StandingAnswers(RunningGame(Deal(game, {"hand": 4}, [None] * 2), b""), at_once=True)
    answers.put(0, {"turn": "a"}, [0])
    return answers


@pytest.mark.parametrize("move", [lambda *_: {"lay": "z"}, lambda *_: 1 / 0])
def test_the_player_is_asked_if_an_answer_gives_no_legal_move(move):
    assert answers_with(move).due == {}


def test_an_answer_that_cannot_say_when_it_ends_is_dropped():
    answers = answers_with(lambda *_: {"lay": "a"}, lambda *_: 1 / 0)
    answers.follow([{"kind": "laid"}], [0], answered=False)
    assert (answers.due, answers.just_ended) == ({}, {0: {}})


def test_answers_cannot_play_on_for_ever():
    answers = answers_with(lambda *_: {"lay": "a"})
    for _ in range(MAX_IN_A_ROW):
        assert answers.due
        answers.follow([], [0], answered=True)
    assert not answers.due


async def test_a_late_write_does_not_replace_a_newer_one(rows):
    stored = rows.tables.standing
    for seq, answer in ((5, "pile"), (5, "round"), (4, "pile")):
        await stored.write(1, LeftAnswers(0, seq, {"any": answer}))
    assert await stored.read(1) == [LeftAnswers(0, 5, {"any": "round"})]
