import pytest

from tests.engine.games import BROKEN, LosesACard, Toy
from wyrmhall.engine.contract import ContractError, Effort, Setup, check_contract, setups_of

EFFORT = Effort(bot_positions=4, longest=500)


def test_a_sound_game_passes_at_every_setup():
    checked = []
    check_contract(Toy(), EFFORT, on_game=lambda setup, moves: checked.append((setup.seats, moves)))
    assert checked == [(2, 8), (2, 8), (3, 8), (3, 8)]


def test_a_seat_count_that_no_preset_has_is_checked_with_the_defaults():
    assert setups_of(Toy()) == [Setup("Large", 2, {"hand": 5}), Setup("Defaults", 3, {})]


@pytest.mark.parametrize("game", BROKEN, ids=lambda game: game.__name__)
def test_a_broken_game_is_caught_for_its_own_fault(game):
    with pytest.raises(ContractError, match=BROKEN[game]):
        check_contract(game(), EFFORT)


def test_a_failure_names_what_reproduces_it():
    with pytest.raises(ContractError) as caught:
        check_contract(LosesACard(), seed=41)
    place = 'toy, seed 41, 2 seats, options {"hand": 5}, after 1 moves of random play; the move was'
    assert place in str(caught.value)
    assert str(caught.value).endswith("by seat 0")
