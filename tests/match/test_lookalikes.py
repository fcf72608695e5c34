"""1 and true are equal in Python, and not on the wire."""

import json

import pytest

from tests.support.local_games import installed
from tests.support.odd_games import Plain
from tests.support.wire import start_table
from wyrmhall.engine import IllegalMove, Playout
from wyrmhall.match.referee import listed


@pytest.mark.parametrize("legal", [[1], [True], [1, True], [True, 1]], ids=str)
@pytest.mark.parametrize("sent", [1, True, 1.0])
def test_a_move_matches_only_its_own_type(legal, sent):
    found = listed([{"a": 0, "x": [each]} for each in legal], {"x": [sent], "a": 0})
    expected = {"a": 0, "x": [sent]} if type(sent) in map(type, legal) else None
    assert json.dumps(found) == json.dumps(expected)


def test_a_playout_and_its_bot_tell_them_apart():
    play = Playout(Plain(), 2)
    with pytest.raises(IllegalMove):
        play.play(0, {"say": 1.0})
    play.play(0, play.suggest(0, "normal", seed=0))
    assert play.board["last"][0] is True


async def test_views_follow_a_change_from_one_to_true(hall, tmp_path):
    with installed(tmp_path, Plain):
        first, second = players = [await hall.dial(), await hall.dial()]
        table = await start_table(players, "plain")

        await first.move(table, lambda moves: moves[1])

        view = await second.view(table, lambda view: view.prompt)
        assert json.dumps([view.public["board"], view.private]) == json.dumps(
            [{"last": [True]}] * 2
        )
