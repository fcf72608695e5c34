import pytest

from tests.match.matches import started
from wyrmhall.engine import load_game
from wyrmhall.match.running_game import seed_opened_by

SETUPS = [
    ("dragonheart", 2, None),
    ("dragonlance", 3, None),
    ("dragons-breath", 4, None),
    ("hero-realms", 2, None),
    ("hero-realms", 4, {"format": "hydra"}),
    ("reign-of-dragoness", 4, None),
]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_first_side_moves_first_in_a_tournament_and_anyone_may_elsewhere(setup):
    def first_side_opens(**fields):
        matches = (started(*setup, secret=str(each), **fields) for each in range(12))
        return {match.play.to_move[0] in match.teams[0] for match in matches}

    assert first_side_opens(tournament="cup") == {True}
    assert first_side_opens() == {True, False}


def test_a_game_that_never_lets_that_side_begin_keeps_its_deal():
    assert seed_opened_by([2], load_game("dragonheart"), 2, {}, b"seed") == b"seed"
