import pytest

from tests.engine.games import State, Toy
from wyrmhall.engine import Result, SetupError


def test_defaults_fill_in_what_is_absent_or_null():
    assert Toy().resolve_options(2) == {"hand": 4, "speed": "slow"}
    assert Toy().resolve_options(2, {"hand": 2, "speed": None}) == {"hand": 2, "speed": "slow"}


def test_a_wrong_seat_count_is_told_the_right_ones():
    with pytest.raises(SetupError, match="Toy takes 2, 3 seats, not 4"):
        Toy().resolve_options(4)


@pytest.mark.parametrize(
    "given", [{"hand": 6}, {"hand": "4"}, {"hand": True}, {"speed": "warp"}, {"jokers": 1}]
)
def test_a_bad_option_is_named_beside_what_is_allowed(given):
    with pytest.raises(SetupError) as caught:
        Toy().resolve_options(2, given)
    fault, allowed = str(caught.value).split(" The options of Toy are: ")
    assert next(iter(given)) in fault
    assert allowed == "hand (2 to 5), speed (fast or slow)"


def test_a_game_may_refuse_options_at_some_seat_counts():
    assert Toy().resolve_options(2, {"speed": "fast"})["speed"] == "fast"
    with pytest.raises(SetupError, match="a fast game takes 2 seats"):
        Toy().resolve_options(3, {"speed": "fast"})


def test_ranks_put_the_winners_first_and_the_rest_by_score():
    state = State([["b"], ["d"], ["c"], ["d"]], [])
    assert Toy().ranks(state, Result([0], "luck")) == [1, 2, 4, 2]
    assert Toy().ranks(state, Result([0], "luck", ranks=[1, 4, 3, 2])) == [1, 4, 3, 2]
