import pytest

from tests.games.reign_of_dragoness.positions import GAME, position, run, written
from wyrmhall.engine import Playout

RIVAL = "safyre-2 safyre-4 safyre-6 safyre-8 safyre-10 aetherie-3 aetherie-7 aetherie-11"


def choice(play, level="normal"):
    return written(play.suggest(play.to_move[0], level, seed=0))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_goes_out_when_it_can(level):
    assert choice(position("frond-3 frond-4 frond-5", RIVAL), level) == "frond-3 frond-4 frond-5"


def test_normal_revives_to_go_out():
    play = position(RIVAL, "revive frond-3")
    run(play, "safyre-10")
    assert choice(play) == "revive frond-3"


def test_normal_answers_with_a_loose_card_and_keeps_its_run():
    play = position(RIVAL, "frond-3 frond-4 frond-5 frond-8 lochen-2")
    run(play, "safyre-2")
    assert choice(play) == "frond-8"


def test_normal_passes_rather_than_break_up_a_run():
    play = position(RIVAL, "frond-3 frond-4 frond-5")
    run(play, "safyre-4")
    assert choice(play) == "pass"


def test_normal_leads_a_sure_winner_before_its_last_card():
    assert choice(position("frond-3 dragoness", RIVAL)) == "dragoness"


@pytest.mark.parametrize("low", ["frond-3", "frond-7", "frond-11"])
@pytest.mark.parametrize("others", [[], [RIVAL]])
def test_hard_gives_a_rival_with_one_card_no_turn_when_it_can_go_out(low, others):
    assert choice(position(f"{low} dragoness", "safyre-12", *others), "hard") == "dragoness"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_leads_no_low_single_to_a_rival_with_one_card(level):
    play = position("frond-2 frond-6 lochen-4 frond-4", "safyre-7")
    assert choice(play, level) == "lochen-4 frond-4"


def test_the_bots_are_told_the_turns_of_this_round_only():
    play = position("frond-3 frond-9", RIVAL)
    run(play, "frond-3", "pass")
    assert [(seat, layer.seat) for seat, layer in play.state.turns] == [(0, 0), (1, 0)]
    run(play, "frond-9")
    assert play.state.turns == ()


@pytest.mark.parametrize("seats", range(2, 9))
def test_bots_of_all_levels_finish_a_round_together(seats):
    play = Playout(GAME, seats, {"rounds": 1}, seed=seats)
    while play.to_move:
        seat = play.to_move[0]
        play.play(seat, play.suggest(seat, ("hard", "normal", "easy")[seat % 3], seed=0))
    assert max(play.scores) == 3
