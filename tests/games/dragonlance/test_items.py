import pytest

from tests.games.dragonlance.scene import Scene, duel

GOOD = ["shield_of_huma", "hammer_of_kharas", "flute_of_wind_dancing"]
EVIL = ["dragon_armor", "staff_of_magius", "nightbringer_mace"]


def search(scene, dragon, die):
    return scene.put(dragon, "6,0", 3).play("fly", [die], dragon=dragon, to="5,0")


def carried(scene, dragon):
    return scene.board["dragons"][dragon].get("item")


def is_in_its_citadel(scene, item):
    return any(c.get("item") == item and c["stocked"] for c in scene.board["citadels"].values())


def fight(dice, own="", theirs="", aim="damage"):
    """Gold and green have no leader's bonus in a fight."""
    scene = duel("gold", "green", advanced=True)
    scene.put("gold-1", "7,0", 8, item=own).put("green-1", "8,0", 8, item=theirs)
    return scene.attack("gold-1", "green-1", dice, aim)


def cornered(item):
    """A dragon that cannot flee from Fear, for which a 4 is rolled."""
    scene = Scene(advanced=True).put("gold-1", "1,0", 3).put("green-1", "2,0", 9, item=item)
    return scene.give("gold", "fear").play("cast", [4], dragon="gold-1")


@pytest.mark.parametrize("item", GOOD + EVIL)
@pytest.mark.parametrize("colour", ["gold", "silver", "bronze", "red", "blue", "green"])
def test_a_five_finds_the_item_and_the_right_side_takes_it(colour, item):
    scene = search(Scene(colour, advanced=True).hide("5,0", item), f"{colour}-1", 5)
    matches = (item in GOOD) == (colour in ("gold", "silver", "bronze"))
    assert carried(scene, f"{colour}-1") == (item if matches else None)
    assert scene.private(colour)["seen"] == {"citadel-1": item}


def test_a_four_finds_nothing():
    scene = search(Scene(advanced=True).hide("5,0", GOOD[0]), "gold-1", 4)
    assert (carried(scene, "gold-1"), scene.private("gold")["seen"]) == (None, {})


def test_only_the_searcher_sees_an_item_that_stays():
    scene = search(Scene(advanced=True).hide("5,0", EVIL[0]), "gold-1", 9)
    assert scene.private("red")["seen"] == {}
    assert EVIL[0] not in repr((scene.events, scene.board["citadels"]))


def test_a_dragon_carries_one_item_and_a_horde_two():
    scene = Scene(advanced=True).hide("5,0", GOOD[0]).put("gold-1", "7,0", 3, item=GOOD[1])
    assert carried(search(scene, "gold-1", 9), "gold-1") == GOOD[1]
    scene = Scene(advanced=True).hide("5,0", GOOD[0]).put("gold-2", "7,0", 3, item=GOOD[1])
    scene.put("gold-3", "8,0", 3, item=GOOD[2])
    assert carried(search(scene, "gold-1", 9), "gold-1") is None


def test_a_citadel_whose_item_is_out_is_empty():
    scene = Scene(advanced=True).hide("5,0", GOOD[0]).put("silver-1", "8,0", 3, item=GOOD[0])
    assert search(scene, "gold-1", 9).event("searched")["outcome"] == "empty"


@pytest.mark.parametrize("item", ["shield_of_huma", "dragon_armor"])
def test_armour_takes_four_from_combat_and_collision_but_not_from_fear(item):
    assert fight([8, 2], theirs=item).where("green-1")[1] == 6
    assert fight([4, 2], theirs=item).where("green-1")[1] == 8
    assert fight([2, 8], own=item).where("gold-1")[1] == 6
    rammed = Scene(advanced=True).put("gold-1", "4,1", 9, item=item).next_round([7])
    assert rammed.where("gold-1")[1] == 6
    assert cornered(item).where("green-1")[1] == 5


def test_the_hammer_adds_three_to_a_winning_attack_only():
    assert fight([6, 5], own="hammer_of_kharas").where("green-1")[1] == 4
    assert fight([5, 5], own="hammer_of_kharas").where("green-1")[1] == 8
    assert fight([5, 6], theirs="hammer_of_kharas").where("gold-1")[1] == 7


def test_the_hammer_counts_before_armour():
    assert fight([7, 5], "hammer_of_kharas", "dragon_armor").where("green-1")[1] == 7


def test_the_mace_adds_three_to_attack_only():
    assert fight([5, 5], own="nightbringer_mace").totals == (8, 5)
    assert fight([5, 5], theirs="nightbringer_mace").totals == (5, 5)


def test_the_flute_cancels_a_fall_once_and_goes_home():
    scene = fight([1, 10], own="flute_of_wind_dancing")
    assert (scene.asked, scene.board["asked"]["damage"]) == (("use_item", "gold"), 9)
    assert scene.play("use_item").where("gold-1") == ("7,0", 8)
    assert is_in_its_citadel(scene, "flute_of_wind_dancing")


def test_the_flute_is_offered_against_fear_and_collision_and_may_be_kept():
    scene = cornered("flute_of_wind_dancing").play("pass")
    assert (scene.where("green-1")[1], carried(scene, "green-1")) == (5, "flute_of_wind_dancing")
    scene = Scene(advanced=True).put("gold-1", "4,1", 2, item="flute_of_wind_dancing")
    assert scene.next_round([7]).play("use_item").where("gold-1") == ("3,2", 2)


def test_the_staff_jumps_two_hexes_to_altitude_two_and_goes_home():
    scene = fight([10, 1], theirs="staff_of_magius")
    assert scene.play("use_item", to="6,0").where("green-1") == ("6,0", 2)
    assert is_in_its_citadel(scene, "staff_of_magius")


def test_the_staff_stays_on_its_side_of_the_wall_and_off_high_ground():
    assert cornered("staff_of_magius").hexes("use_item", "green-1") == {
        "0,2",
        "0,1",
        "1,-1",
        "2,-2",
    }
    scene = Scene(advanced=True, terrain=True).put("gold-1", "6,3", 8)
    scene.put("green-1", "6,2", 8, item="staff_of_magius").attack("gold-1", "green-1", [9, 1])
    jumps = scene.hexes("use_item", "green-1")
    assert "4,2" in jumps
    assert not {"4,3", "4,4"} & jumps


@pytest.mark.parametrize("item", ["staff_of_magius", "flute_of_wind_dancing"])
def test_a_capture_against_three_sends_an_item_home_and_nothing_stops_it(item):
    assert carried(fight([5, 2], theirs=item, aim="item"), "green-1") == item
    scene = fight([6, 2], theirs=item, aim="item")
    assert (scene.asked, scene.where("green-1")[1]) == (("move", "gold"), 8)
    assert is_in_its_citadel(scene, item)


def test_taking_the_lance_sends_the_takers_item_home():
    scene = Scene(advanced=True).put("gold-1", "1,0", 10, item=GOOD[0]).fly("gold-1", "0,0")
    assert is_in_its_citadel(scene, GOOD[0])
    scene = duel(advanced=True).put("gold-1", "7,0", 8, item=GOOD[0])
    scene.put("red-1", "8,0", 8, lance=True).attack("gold-1", "red-1", [10, 1], "lance")
    assert is_in_its_citadel(scene, GOOD[0])


def test_a_dead_dragons_item_is_gone():
    scene = fight([10, 1], theirs="nightbringer_mace")
    assert scene.event("item_lost")["item"] == "nightbringer_mace"
    assert not is_in_its_citadel(scene, "nightbringer_mace")
