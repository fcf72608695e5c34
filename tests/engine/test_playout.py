import pytest

from tests.engine.games import Toy
from tests.support.examples import code_blocks
from wyrmhall.engine import IllegalMove, Playout


def test_a_seed_decides_the_deal():
    hands = [Playout(Toy(), seed=seed).private(0) for seed in (1, 1, 2)]
    assert hands[0] == hands[1] != hands[2]


def test_only_a_listed_move_of_a_seat_to_move_is_played():
    play = Playout(Toy())
    with pytest.raises(IllegalMove, match="not among the moves of seat 0"):
        play.play(0, {"lay": "z"})
    with pytest.raises(IllegalMove, match=r"seat 1 has no decision; to move: \[0\]"):
        play.play(1, {"lay": play.private(1)["hand"][0]})
    card = play.private(0)["hand"][0]
    assert play.play(0, {"lay": card}) == [{"kind": "laid", "card": card}]
    assert play.board["table"] == [card]


def test_a_copy_goes_its_own_way_with_the_same_dice():
    play = Playout(Toy())
    other = play.copy()
    other.play(0, other.moves(0)[0])
    assert play.board["table"] == []
    assert [other.random.word() for _ in range(9)] == [play.random.word() for _ in range(9)]


def test_a_redeal_keeps_neither_the_hidden_cards_nor_the_dice():
    play = Playout(Toy(), seed=3)
    other = play.redeal(0, seed=3)
    assert (other.board, other.private(0)) == (play.board, play.private(0))
    assert other.private(1) != play.private(1)
    assert not {other.random.word() for _ in range(50)} & {play.random.word() for _ in range(50)}


def test_the_example_in_the_docs_plays_a_game_to_its_end(capsys):
    names = {}
    exec(code_blocks("bots.md", "python")[-1], names)
    assert capsys.readouterr().out.startswith(f"{names['game'].result.winners} (")
