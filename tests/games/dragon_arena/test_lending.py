"""What a seat brings, what it is lent, and how strong that makes its dragons."""

import json

import pytest

from wyrmhall.engine import Playout, load_game
from wyrmhall.engine.contract import Effort, Setup, check_contract
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.teams import PRICES, TRAINING_POINTS

KIND = SPECIES["ashback"]
SOOT = {"species": "ashback", "name": "Soot", "looks": 7, "age": "hatchling"}
UNBOOSTING = next(id for id, each in ARTIFACTS.items() if each.boost == type(each.boost)())


def side(loadout, seed=0, **options):
    play = Playout("dragon-arena", 2, options, seed=seed, loadouts=[loadout, None])
    return play.board["sides"]["0"]


def added(dragon):
    """To the strengths of an untrained adult."""
    kind = SPECIES[dragon["species"]]
    shown = {"health": dragon["max_health"], "claw": dragon["claw"], "breath": dragon["breath"]}
    return [shown[key] - getattr(kind, key) - getattr(kind.boost, key) for key in shown]


def test_a_seat_that_brings_nothing_is_lent_five_common_species_and_an_artifact():
    teams = [side(None, seed) for seed in range(10)]
    for team in teams:
        dragons = team["dragons"].values()
        assert len({dragon["species"] for dragon in dragons}) == 5
        assert {dragon["element"] for dragon in dragons} == {*BATTLE.beats}
        assert {(dragon["lent"], dragon["rare"]) for dragon in dragons} == {(True, False)}
        assert team["artifact"]["lent"]
    assert len({team["dragons"]["0"]["species"] for team in teams}) > 1


def test_a_seats_own_dragons_come_first_and_the_rest_are_lent():
    first, *others = side({"dragons": [SOOT]})["dragons"].values()
    assert (first["name"], first["looks"], first["lent"]) == ("Soot", 7, False)
    assert all(dragon["lent"] and dragon["species"] != "ashback" for dragon in others)


def test_in_a_level_battle_every_dragon_is_an_adult_with_all_its_points_spent():
    dragons = [SOOT, SOOT | {"training": {"breath": 1}}]
    dragons += [SOOT | {"training": {"breath": 1}, "plan": {"claw": 1}}]
    shown = [*side({"dragons": dragons, "artifact": UNBOOSTING})["dragons"].values()]
    assert [added(dragon)[1:] for dragon in shown[:3]] == [[0, 0], [0, 1], [1, 0]]
    for dragon in shown:
        health, claw, breath = added(dragon)
        spent = health * PRICES.health + claw * PRICES.claw + breath * PRICES.breath
        assert dragon["age"] == "adult"
        assert 0 <= TRAINING_POINTS - spent < PRICES.health


@pytest.mark.parametrize("age", BATTLE.ages)
def test_at_true_strength_a_dragon_has_its_own_age_and_training(age):
    brought = SOOT | {"age": age, "training": {"breath": 1}, "plan": {"claw": 1}}
    own, lent, *_ = side({"dragons": [brought]}, strength="true")["dragons"].values()
    lack, drake = BATTLE.ages[age], BATTLE.ages["drake"]
    assert (own["age"], added(own)) == (age, [lack.health, lack.claw, lack.breath + 1])
    assert (lent["age"], added(lent)) == ("drake", [drake.health, drake.claw, drake.breath])


def test_a_borrowed_artifact_counts_only_in_a_level_battle():
    owned, borrowed = {"artifact": "whetstone"}, {"artifact": "whetstone", "borrowed": True}
    for team, lent in ((side(owned, strength="true"), False), (side(borrowed), True)):
        assert (team["artifact"]["id"], team["artifact"]["lent"]) == ("whetstone", lent)
    assert "artifact" not in side(borrowed, strength="true")
    assert "artifact" not in side(None, strength="true")


def test_a_duel_takes_only_the_first_dragon():
    dragons = side({"dragons": [SOOT, SOOT | {"name": "Ash"}]}, format="duel")["dragons"]
    assert [dragon["name"] for dragon in dragons.values()] == ["Soot"]


def test_what_these_rules_do_not_know_is_left_at_home():
    team = side({"dragons": [{"species": "moth"}, *[SOOT] * 6], "artifact": "lamp", "pet": 1})
    assert [dragon["name"] for dragon in team["dragons"].values()] == ["Soot"] * 5
    assert team["artifact"]["lent"]


def test_an_anonymous_loadout_differs_only_in_its_names():
    loadout = {"dragons": [SOOT | {"training": {"claw": 1}}], "artifact": "whetstone"}
    anonymous = load_game("dragon-arena").anonymous_loadout(loadout)
    assert "Soot" not in json.dumps(anonymous)
    assert json.dumps(side(anonymous)) == json.dumps(side(loadout)).replace("Soot", KIND.name)


def test_a_battle_at_true_strength_keeps_the_contract():
    """No preset has it, since every preset must suit a rated game."""
    setup = Setup("True strength", 2, {"strength": "true"})
    effort = Effort(games=1, positions=4, tries=3, hash_seeds=())
    check_contract(load_game("dragon-arena"), effort, setups=[setup])
