import pytest

from wyrmhall.engine import Playout
from wyrmhall.engine.arena import Contest, Tally, first_movers_points, play_games


@pytest.mark.parametrize(
    ("tally", "low", "high", "stronger"),
    [
        (Tally(50, 0, 50), 0.4038, 0.5962, None),
        (Tally(40, 20, 40), 0.4038, 0.5962, None),
        (Tally(59, 0, 41), 0.4920, 0.6813, None),
        (Tally(60, 0, 40), 0.5020, 0.6906, 0),
        (Tally(0, 0, 10), 0.0, 0.2775, 1),
    ],
)
def test_stronger_is_said_only_when_wilsons_interval_excludes_a_half(tally, low, high, stronger):
    assert tally.interval == pytest.approx((low, high), abs=1e-4)
    assert tally.stronger == stronger


@pytest.fixture
def passive(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "passive.py").write_text("def bot(turn):\n    return turn.moves[0]\n")
    return f"{tmp_path}/passive.py:bot"


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_deal_is_played_from_both_sides(passive, seats):
    contest = Contest("reign-of-dragoness", (passive, passive), seats, {"rounds": 1})
    points = list(play_games(contest, 12))
    assert [a + b for a, b in zip(points[::2], points[1::2], strict=True)] == [1] * 6
    assert set(points[::2]) == {0, 1}


def test_a_shared_win_counts_a_half(passive):
    contest = Contest("reign-of-dragoness", (passive, passive), 2, {"rounds": 2})
    assert set(play_games(contest, 16)) == {0, 0.5, 1}


def test_more_processes_give_the_same_games(passive):
    contest = Contest("dragonheart", (passive, "easy"), 2, {}, seed=5)
    assert list(play_games(contest, 12, jobs=2)) == list(play_games(contest, 12))


def test_the_first_mover_has_their_part_of_each_deals_win(passive):
    options, expected = {"rounds_each": 1}, []
    for seed in range(7, 27):
        play = Playout("dragons-breath", 3, options, seed=seed)
        first = play.board["fire_breather"]
        while play.to_move:
            play.play(play.to_move[0], play.moves(play.to_move[0])[0])
        expected.append((first in play.result.winners) / len(play.result.winners))
    contest = Contest("dragons-breath", (passive, passive), 3, options, seed=7)
    assert list(play_games(contest, 20, play=first_movers_points)) == expected
    assert {0, 0.5, 1} <= set(expected)


def test_teammates_do_not_divide_the_first_movers_win():
    contest = Contest("hero-realms", ("normal", "normal"), 4, {"format": "hydra"})
    assert set(play_games(contest, 8, play=first_movers_points)) == {0, 1}
