import hashlib

import pytest

from tests.match.matches import started
from wyrmhall.engine import Random, load_game
from wyrmhall.match.running_game import Deal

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


def test_choosing_a_leader_before_the_first_turn_is_not_the_first_move():
    for secret in "abcd":
        options = {"advanced": True, "leaders": "chosen"}
        match = started("dragonlance", 3, options, secret, tournament="cup")
        assert (match.game.first_mover(match.play.state), match.play.to_move != (0,)) == (0, True)


def test_a_game_that_never_lets_that_side_begin_keeps_its_deal():
    assert Deal(load_game("dragonheart"), {}, [None] * 2).seed_opened_by([2], b"seed") == b"seed"


def test_a_seed_is_replaced_as_the_reference_says():
    """Stored matches are dealt again by this rule, so it can never change."""
    game, replaced = load_game("dragonheart"), 0
    for seed in (bytes([each]) * 32 for each in range(8)):
        expected = seed
        while list(game.to_move(game.setup(2, {}, Random(expected)))) != [0]:
            expected, replaced = hashlib.sha256(expected).digest(), replaced + 1
        assert Deal(game, {}, [None] * 2).seed_opened_by([0], seed) == expected
    assert replaced
