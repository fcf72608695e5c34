from collections import Counter

import pytest

from tests.games.dragonlance.scene import GAME, Dice, Scene
from wyrmhall.engine import Playout, SetupError


def test_the_map_has_331_hexes_six_gates_and_24_walls():
    chart = Scene().board["map"]
    assert (len(chart["hexes"]), len(chart["courtyard"]), len(chart["walls"])) == (331, 18, 24)
    assert chart["gates"] == {
        "gold": ("2,0", "3,0"),
        "red": ("0,2", "0,3"),
        "silver": ("-2,2", "-3,3"),
        "blue": ("-2,0", "-3,0"),
        "bronze": ("0,-2", "0,-3"),
        "green": ("2,-2", "3,-3"),
    }
    assert chart["terrain"] == chart["floors"] == {}


def test_five_dragons_start_grounded_in_each_lair():
    board = Scene().board
    gold = {(d["hex"], d["altitude"]) for d in board["dragons"].values() if d["colour"] == "gold"}
    assert gold == {("10,-2", 0), ("10,-1", 0), ("10,0", 0), ("9,1", 0), ("8,2", 0)}
    assert (len(board["dragons"]), board["markers"], board["citadels"]) == (30, 150, {})


def test_a_fast_start_is_at_altitude_four():
    board = Scene(fast_start=True).board
    assert {dragon["altitude"] for dragon in board["dragons"].values()} == {4}
    assert board["markers"] == 30


def test_terrain_repeats_in_six_sectors():
    terrain = Scene(terrain=True).board["map"]["terrain"]
    assert Counter(terrain.values()) == {"water": 6, "forest": 12, "mountain": 6}
    kinds = [terrain[at] for at in ("2,2", "4,3", "3,4", "4,4")]
    assert kinds == ["water", "forest", "forest", "mountain"]


def test_the_deck_has_24_spells():
    deck = Counter(card.spell for card in Scene().state.deck)
    single = {"meteor_swarm", "globe_of_invulnerability", "passwall", "teleport"}
    assert (deck.total(), len(deck)) == (24, 14)
    assert {spell for spell, copies in deck.items() if copies != 2} == single


@pytest.mark.parametrize(
    ("seats", "hordes", "colours"),
    [
        (2, 1, ["gold", "blue"]),
        (3, 1, ["gold", "silver", "bronze"]),
        (4, 1, ["gold", "red", "blue", "bronze"]),
        (5, 1, ["gold", "red", "silver", "blue", "bronze"]),
        (6, 1, ["gold", "red", "silver", "blue", "bronze", "green"]),
        (2, 2, ["blue gold", "bronze red"]),
        (3, 2, ["blue gold", "bronze red", "green silver"]),
        (2, 3, ["bronze gold silver", "blue green red"]),
    ],
)
def test_seats_take_their_lairs(seats, hordes, colours):
    play = Playout(GAME, seats, {"hordes": hordes})
    assert [" ".join(sorted(play.private(seat)["hands"])) for seat in range(seats)] == colours


def test_the_highest_roll_goes_first_and_ties_roll_again():
    state = GAME.setup(3, GAME.resolve_options(3), Dice([9, 2, 9, 3, 4]))
    assert GAME.public_view(state)["order"] == ("bronze", "gold", "silver")


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        (1, {}, "takes 2, 3, 4, 5, 6 seats"),
        (4, {"hordes": 2}, "hordes must be 1, not 2"),
        (3, {"hordes": 3}, "hordes must be 1 or 2, not 3"),
        (2, {"max_rounds": 0}, r"max_rounds \(1 to 1000\)"),
        (2, {"generals": True}, "unknown field"),
        (2, {"leaders": True}, r"leaders \(by-seat or chosen or dealt\)"),
        (2, {"leaders": "dealt"}, "Leaders can be dealt only in the advanced game"),
    ],
)
def test_bad_options_are_told_what_is_allowed(seats, options, message):
    with pytest.raises(SetupError, match=message):
        GAME.resolve_options(seats, options)
