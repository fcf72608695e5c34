"""First each word of the data files' vocabulary, and then each trait and artifact written in it."""

import random
from itertools import product
from unittest.mock import patch

import pytest
from msgspec import ValidationError, structs

from tests.games.dragon_arena.battles import (
    BREATH,
    CLAW,
    HEALTH,
    PLAIN,
    Battle,
    of_kind,
    species,
    with_effect,
)
from wyrmhall.engine import Playout, Random, load_game
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.effects import Boost

THINGS = SPECIES | ARTIFACTS
WHEN = {
    None: lambda battle: battle,
    "wounded": lambda battle: battle.set(0, health=battle.dragon(0)["max_health"] // 2),
    "full": lambda battle: battle.set(0, embers=battle.dragon(0)["max_embers"]),
    "empty": lambda battle: battle.set(0, embers=0),
    "foe_wounded": lambda battle: battle.set(1, health=HEALTH // 2),
}


def midway(battle):
    """No condition holds, both can breathe, and there is room to heal."""
    for seat in (0, 1):
        for number in range(3):
            battle.set(seat, number, health=15, embers=BATTLE.breath_cost)
    return battle.set(0, previous="guard")


def standing(battle):
    return [*battle.both("health"), *battle.both("embers")]


@pytest.mark.parametrize(
    ("effect", "moves", "change"),
    [
        ({"on": ["claw"], "damage": 2}, ("claw", "soar"), [0, -2, 0, 0]),
        ({"on": ["claw"], "damage": 2}, ("claw", "guard"), [0, 0, 0, 0]),
        ({"on": ["claw"], "damage": 2}, ("breath", "claw"), [0, 0, 0, 0]),
        ({"on": ["claw"], "damage": -9}, ("claw", "soar"), [0, CLAW, 0, 0]),
        ({"on": ["claw"], "graze": 2}, ("claw", "guard"), [0, -2, 0, 0]),
        ({"on": ["claw"], "graze": 2}, ("claw", "soar"), [0, 0, 0, 0]),
        ({"against": ["breath"], "armour": 2}, ("guard", "breath"), [2, 0, 0, 0]),
        ({"against": ["breath"], "armour": 2}, ("soar", "claw"), [0, 0, 0, 0]),
        ({"armour": 9}, ("swap", "breath"), [BREATH, 0, 0, 0]),
        ({"armour": -1}, ("soar", "claw"), [-1, 0, 0, 0]),
        ({"armour": -1}, ("soar", "breath"), [0, 0, 0, 0]),
        ({"strain": 2, "armour": 1}, ("guard", "guard"), [-2, 0, 0, 0]),
        ({"heal": 2}, ("guard", "guard"), [2, 0, 0, 0]),
        ({"heal": 9}, ("guard", "guard"), [HEALTH - 15, 0, 0, 0]),
        ({"embers": 1}, ("guard", "guard"), [0, 0, 1, 0]),
        ({"drain": 1}, ("guard", "guard"), [0, 0, 0, -1]),
        ({"drain": 1}, ("guard", "breath"), [0, 0, 0, 0]),
        ({"on": ["breath"], "cost": -1}, ("breath", "guard"), [0, 0, 1, 0]),
        ({"after": ["guard"], "embers": 1}, ("guard", "guard"), [0, 0, 1, 0]),
        ({"after": ["soar"], "embers": 1}, ("guard", "guard"), [0, 0, 0, 0]),
        ({"versus": ["flame"], "embers": 1}, ("guard", "guard"), [0, 0, 1, 0]),
        ({"versus": ["frost"], "embers": 1}, ("guard", "guard"), [0, 0, 0, 0]),
    ],
    ids=str,
)
def test_an_effect_changes_a_round_by_its_numbers(effect, moves, change):
    plain, gifted = midway(Battle()), midway(Battle(with_effect(**effect)))
    for battle in (plain, gifted):
        battle.round(*moves)
    assert [a - b for a, b in zip(standing(gifted), standing(plain), strict=True)] == change


@pytest.mark.parametrize("when", [when for when in WHEN if when])
def test_a_condition_is_judged_afresh_in_each_round(when):
    battle = Battle(with_effect(when=when, graze=1))
    assert not of_kind(midway(battle).round("guard", "guard"), "hurt")
    assert of_kind(WHEN[when](battle).round("guard", "guard"), "hurt")
    assert not of_kind(midway(battle).round("guard", "guard"), "hurt")


def test_an_effect_can_be_limited_to_some_rounds():
    battle = Battle(with_effect(from_round=2, until_round=3, graze=1))
    assert [len(of_kind(battle.round("guard", "guard"), "hurt")) for _ in range(4)] == [0, 1, 1, 0]


def test_a_first_move_follows_a_lead_a_swap_and_a_replacement():
    battle = Battle(with_effect(after=["enter"], graze=1))
    actions = ["guard", "guard", "swap", "guard", "guard"]
    hurt = [len(of_kind(battle.round(action, "guard"), "hurt")) for action in actions]
    assert hurt == [1, 0, 0, 1, 0]
    battle.set(0, health=1).round("soar", "claw")
    battle.play(0, battle.moves(0)[0])
    assert of_kind(battle.round("guard", "guard"), "hurt")


def test_a_dragon_that_falls_is_not_healed():
    battle = Battle(with_effect(heal=5)).set(0, health=CLAW)
    assert not of_kind(battle.round("soar", "claw"), "healed")
    assert battle.dragon(0)["status"] == "out"


def test_an_effect_on_leaving_acts_on_the_dragon_that_goes():
    battle = midway(Battle(with_effect(on=["leave"], heal=2)))
    battle.round("swap", "claw")
    assert [battle.dragon(0, number)["health"] for number in (0, 1)] == [17, 15 - CLAW]


def test_a_boost_is_part_of_the_strengths_that_are_shown():
    boost = {"health": 1, "claw": 2, "breath": 3, "embers": 1, "max_embers": 2}
    battle = Battle(species(boost=boost))
    keys = ("max_health", "claw", "breath", "embers", "max_embers")
    assert [battle.dragon(0)[key] - battle.dragon(1)[key] for key in keys] == [*boost.values()]


@pytest.mark.parametrize(
    "effect",
    [
        {"on": ["guard"], "bar": True},
        {"cost": 1},
        {"on": ["breath"], "against": ["soar"], "cost": 1},
        {"on": ["leave"], "strain": 1},
        {"on": ["claw"], "damge": 1},
    ],
    ids=str,
)
def test_an_effect_that_the_rules_cannot_honour_is_refused(effect):
    with pytest.raises(ValidationError):
        with_effect(**effect)


def battle_with(id, thing, foe):
    if id in SPECIES:
        return Battle(structs.replace(thing, health=HEALTH), foe)
    with patch.dict(ARTIFACTS, {id: thing}):
        return Battle(PLAIN, foe, artifact=id)


def rounds_that_suit(effect, id, thing):
    """What comes of each pair of moves when the effect's conditions are met."""
    either = ["claw", "soar"]
    for mine, theirs in product(effect.on or either, effect.against or either):
        for embers in (0, BATTLE.breath_cost):
            battle = midway(battle_with(id, thing, species(*effect.versus[:1])))
            battle.set(0, embers=embers)
            WHEN[effect.when](battle.set(0, previous=[*effect.after, "guard"][0]))
            battle.state.round = max(1, effect.from_round)
            action = "swap" if mine == "leave" else mine
            events = battle.round(action, theirs) if action in battle.actions(0) else []
            names = {part["name"] for event in events for part in event.get("parts", ())}
            yield (standing(battle), battle.dragon(0, 0)), names


@pytest.mark.parametrize("id", THINGS)
def test_all_of_a_trait_or_an_artifact_acts_in_a_battle_under_its_name(id):
    thing = THINGS[id]
    assert thing.effects or thing.boost != Boost()
    if thing.boost != Boost():
        unboosted = structs.replace(thing, boost=Boost())
        assert battle_with(id, thing, PLAIN).dragon(0) != battle_with(id, unboosted, PLAIN).dragon(
            0
        )
    for effect in thing.effects:
        lacking = structs.replace(thing, effects=tuple(e for e in thing.effects if e is not effect))
        outcomes, names = zip(*rounds_that_suit(effect, id, thing), strict=True)
        assert outcomes != tuple(outcome for outcome, _ in rounds_that_suit(effect, id, lacking))
        assert effect.bar or getattr(thing, "trait_name", thing.name) in set().union(*names)


def follow(dragons, event):
    """Apply an event as a client would, checking that its parts explain it."""
    dragon, parts = dragons[event["seat"]][str(event["dragon"])], event["parts"]
    key = "embers" if event["kind"] == "embers" else "health"
    assert sum(part["amount"] for part in parts) == event["amount"]
    dragon[key] += -event["amount"] if event["kind"] == "hurt" else event["amount"]
    assert dragon[key] == event[key]
    if parts[-1]["source"] == "limit":
        at_limit = {
            "hurt": event["amount"] == 0,
            "healed": dragon["health"] == dragon["max_health"],
            "embers": dragon["embers"] in (0, dragon["max_embers"]),
        }
        assert at_limit[event["kind"]]


def test_the_events_explain_every_change_and_the_board_every_missing_move():
    game = load_game("dragon-arena")
    for seed, arena in enumerate([*BATTLE.arenas] * 8):
        loadouts = [game.sample_loadout(Random(f"{seed} {seat}")) for seat in (0, 1)]
        play = Playout(game, 2, {"arena": arena}, seed=seed, loadouts=loadouts)
        chance, sides = random.Random(seed), [*play.board["sides"].values()]
        while play.to_move:
            seat, dragons = chance.choice(play.to_move), [side["dragons"] for side in sides]
            if prospects := sides[seat].get("prospects"):
                open_to_it = {action for action, each in prospects.items() if "barred" not in each}
                assert open_to_it == {move["action"] for move in play.moves(seat)}
            for event in play.play(seat, chance.choice(play.moves(seat))):
                if "parts" in event:
                    follow(dragons, event)
            sides = [*play.board["sides"].values()]
            for followed, side in zip(dragons, sides, strict=True):
                for number, dragon in side["dragons"].items():
                    assert followed[number] | {"status": dragon["status"]} == dragon
