"""Leaders, citadels and terrain."""

import pytest

from tests.games.dragonlance.scene import GAME, Scene, duel
from wyrmhall.engine import Playout


def test_verminaard_adds_two_to_attack_only():
    assert duel("red", "gold", advanced=True).attack("red-1", "gold-1", [5, 5]).totals == (7, 5)
    assert duel("gold", "red", advanced=True).attack("gold-1", "red-1", [5, 5]).totals == (5, 5)


def test_gilthanas_adds_two_to_defence_only():
    scene = duel("gold", "silver", advanced=True)
    assert scene.attack("gold-1", "silver-1", [5, 5]).totals == (5, 7)
    scene = duel("silver", "gold", advanced=True)
    assert scene.attack("silver-1", "gold-1", [5, 5]).totals == (5, 5)


def test_kitiara_fights_with_the_better_of_two_dice():
    scene = duel("blue", "gold", advanced=True)
    assert scene.attack("blue-1", "gold-1", [2, 7, 5]).totals == (7, 5)
    scene = duel("gold", "blue", advanced=True)
    assert scene.attack("gold-1", "blue-1", [5, 7, 2]).totals == (5, 7)


def test_gunthar_starts_with_a_card_and_draws_when_his_hand_is_empty():
    hordes = Playout(GAME, 2, {"advanced": True}).board["hordes"]
    assert (hordes["gold"]["cards"], hordes["blue"]["cards"]) == (1, 0)
    scene = Scene(advanced=True).give("gold", "fear", "fear").play("cast", dragon="gold-1")
    assert scene.private("gold")["hands"]["gold"] == ["fear"]
    assert scene.play("cast", dragon="gold-2").event("drew") == {"kind": "drew", "horde": "gold"}


@pytest.mark.parametrize(("die", "cards"), [(2, 1), (9, 0)])
def test_toede_picks_a_die_and_only_that_one_draws(die, cards):
    scene = Scene("green", None, advanced=True).play("roll", [9, 2]).play("pick_die", die=die)
    assert (scene.board["points"], scene.board["hordes"]["green"]["cards"]) == (die, cards)


def test_toede_has_nothing_to_pick_from_a_double():
    board = Scene("green", None, advanced=True).play("roll", [1, 1]).board
    assert (board["phase"], board["points"], board["hordes"]["green"]["cards"]) == ("move", 1, 1)


def test_haste_replaces_toedes_pick():
    scene = Scene("green", None, advanced=True).give("green", "haste")
    scene.play("cast").play("pass", [9, 4])  # Gunthar has drawn, so he is asked to dispel.
    assert scene.board["points"] == 13


@pytest.mark.parametrize(
    ("own", "target", "altitude", "allowed"),
    [
        ("7,0", "9,0", 5, True),
        ("7,0", "8,0", 6, True),
        ("7,0", "8,0", 4, True),
        ("7,0", "8,0", 7, False),
        ("7,0", "9,0", 6, False),
        ("6,0", "9,0", 5, False),
        ("6,0", "4,0", 5, False),
        ("6,0", "4,1", 5, True),
        ("1,0", "-1,0", 5, False),
        ("2,1", "0,1", 5, False),
        ("2,1", "2,0", 6, False),
        ("3,0", "1,0", 5, True),
    ],
)
def test_tanis_shoots_over_a_clear_hex_or_across_one_level(own, target, altitude, allowed):
    scene = Scene("bronze", advanced=True).put("bronze-1", own, 5).put("red-1", target, altitude)
    assert bool(scene.moves("attack", ranged=True)) == allowed


def test_tanis_shoots_at_minus_two_risks_nothing_and_cannot_capture():
    scene = duel("bronze", "red", advanced=True).put("red-1", "9,0", 8, lance=True)
    assert [move["aim"] for move in scene.moves("attack")] == ["damage"]
    assert scene.attack("bronze-1", "red-1", [3, 10]).totals == (1, 15)
    assert scene.where("bronze-1") == ("7,0", 8)


def test_the_basic_game_has_no_leaders():
    assert duel("red", "silver").attack("red-1", "silver-1", [5, 5]).totals == (5, 5)


def test_citadels_advance_clockwise_from_the_second_round():
    def hexes(scene):
        return [citadel["hex"] for citadel in scene.board["citadels"].values()]

    scene = Scene(advanced=True)
    assert hexes(scene.end_turn()) == ["5,0", "0,5", "-5,5", "-5,0", "0,-5", "5,-5"]
    assert hexes(scene.next_round()) == ["4,1", "-1,5", "-5,4", "-4,-1", "1,-5", "5,-4"]


@pytest.mark.parametrize("altitude", [1, 2, 4, 10])
def test_a_citadel_blocks_all_but_its_door(altitude):
    assert not Scene(advanced=True).put("gold-1", "6,0", altitude).moves(to="5,0")


def test_a_citadel_is_crossed_at_eleven():
    scene = Scene(points=4, advanced=True).put("gold-1", "6,0", 10).play("climb", dragon="gold-1")
    assert scene.fly("gold-1", "5,0", "4,0").play("descend").where("gold-1") == ("4,0", 10)


def test_a_citadel_pushes_a_dragon_along_the_ring_and_drops_it():
    scene = Scene(advanced=True).put("red-1", "4,1", 9).next_round([4])
    assert scene.where("red-1") == ("3,2", 5)


def test_the_owner_picks_another_hex_if_that_one_is_taken():
    scene = Scene(advanced=True).put("red-1", "4,1", 9).put("blue-1", "3,2", 1).next_round()
    assert scene.asked == ("pushed", "red")
    assert scene.hexes("push", "red-1") == {"5,1", "4,2", "3,1", "4,0", "5,0"}
    assert scene.play("push", [2], to="5,0").where("red-1") == ("5,0", 7)
    assert scene.asked == ("roll", "gold")


def test_a_rammed_dragon_with_nowhere_to_go_dies():
    scene = Scene(advanced=True).put("red-1", "4,1", 9).put("green-1", "3,2", 1)
    for number, place in enumerate(["5,1", "4,2", "3,1", "4,0", "5,0"], 1):
        scene.put(f"blue-{number}", place, 1)
    assert scene.next_round().where("red-1") is None


def visit():
    scene = Scene(advanced=True).put("gold-1", "6,0", 3).put("gold-2", "5,1", 3)
    return scene.play("fly", [1], dragon="gold-1", to="5,0")


def test_entering_a_citadel_costs_a_point_ends_the_move_and_fills_it():
    scene = visit()
    assert (scene.board["points"], scene.board["citadels"]["citadel-1"]["guest"]) == (4, "gold-1")
    assert not scene.moves(dragon="gold-1")
    assert not scene.moves(to="5,0")


def test_the_lancer_never_enters_a_citadel():
    assert not Scene(advanced=True).put("gold-1", "6,0", 3, lance=True).moves(to="5,0")


def test_a_dragon_in_a_citadel_is_safe_from_attack_and_fear():
    scene = visit().put("red-1", "4,0", 3).end_turn().play("roll", [5])
    assert not scene.moves("attack")
    scene.give("red", "fear").play("cast", dragon="red-1").play("pass")
    assert (scene.asked, scene.where("gold-1")) == (("move", "red"), ("5,0", 3))


def test_a_guest_is_carried_along_must_leave_and_may_not_go_back_that_turn():
    scene = visit().next_round().play("roll", [5])
    assert scene.where("gold-1") == ("4,1", 3)
    assert {(move["action"], move["dragon"]) for move in scene.moves()} == {("fly", "gold-1")}
    scene.fly("gold-1", "4,0")
    assert [move["dragon"] for move in scene.moves(to="4,1")] == ["gold-2"]


def test_a_guest_that_is_boxed_in_stays():
    scene = visit().next_round()
    for number, place in enumerate(["3,2", "4,2", "3,1", "4,0", "5,0"], 1):
        scene.put(f"blue-{number}", place, 1)
    assert not scene.play("roll", [5]).moves(dragon="gold-1")
    assert scene.moves(dragon="gold-2")


@pytest.mark.parametrize(("start", "place", "floor"), [("5,3", "4,3", 3), ("5,4", "4,4", 5)])
def test_forest_and_mountain_need_height(start, place, floor):
    assert Scene().put("gold-1", start, 1).moves(to=place)
    assert not Scene(terrain=True).put("gold-1", start, floor - 1).moves(to=place)
    scene = Scene(terrain=True).put("gold-1", start, floor).fly("gold-1", place)
    assert not scene.moves("descend")
    scene.put("red-1", start, floor)
    assert scene.attack("gold-1", "red-1", [3, 5]).where("gold-1") is None


def test_high_ground_is_no_refuge_from_fear():
    scene = Scene(terrain=True).put("gold-1", "6,3", 2).put("red-1", "5,3", 2).give("gold", "fear")
    assert scene.play("cast", dragon="gold-1").hexes("flee", "red-1") == {"5,2"}


def splash(**options):
    scene = Scene(terrain=True, **options).put("gold-1", "2,2", 1).put("red-1", "2,3", 1)
    return scene.attack("gold-1", "red-1", [1, 10])


def test_a_dragon_down_in_water_lives_misses_a_turn_and_must_take_off():
    scene = splash().put("red-1", "0,7", 1)
    assert scene.where("gold-1") == ("2,2", 0)
    assert not scene.moves(dragon="gold-1")
    assert not scene.next_round().play("roll", [5]).moves(dragon="gold-1")
    assert scene.next_round().play("roll", [5]).moves() == [
        {"action": "climb", "dragon": "gold-1", "altitude": 1}
    ]


def test_a_lancer_keeps_the_lance_in_water():
    scene = Scene(terrain=True).put("gold-1", "2,3", 1).put("red-1", "2,2", 1, lance=True)
    assert scene.attack("gold-1", "red-1", [10, 1]).board["lancer"] == "red-1"


def test_owed_steps_come_in_the_order_tower_water_citadel_and_wait_for_points():
    scene = splash(advanced=True).put("red-1", "0,7", 1).next_round().play("roll", [5])
    scene.put("gold-2", "4,0", 3).play("fly", [1], dragon="gold-2", to="4,1")
    scene.put("gold-3", "0,0", 10, lance=True).next_round().play("roll", [2])
    assert {move["dragon"] for move in scene.moves()} == {"gold-3"}
    assert {move["dragon"] for move in scene.fly("gold-3", "1,0").moves()} == {"gold-1"}
    scene.play("climb").play("end_turn").next_round().play("roll", [5])
    assert {move["dragon"] for move in scene.moves()} == {"gold-2"}
