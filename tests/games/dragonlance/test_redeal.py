"""A redeal keeps all that a viewer with a perfect memory knows."""

from tests.games.dragonlance.scene import GAME, Scene
from wyrmhall.engine import Random

EVIL = {"dragon_armor", "staff_of_magius", "nightbringer_mace"}


def redeals(scene, viewer):
    return [GAME.redeal(scene.state, viewer, Random(seed)) for seed in range(60)]


def held(scene, viewer, colour):
    return {card.spell for state in redeals(scene, viewer) for card in state.hordes[colour].hand}


def hidden_items(scene, viewer):
    return {state.citadels["5,0"].item for state in redeals(scene, viewer)}


def search(item, carrying=""):
    scene = Scene(advanced=True).hide("5,0", item).put("gold-1", "6,0", 3, item=carrying)
    return scene.play("fly", [9], dragon="gold-1", to="5,0")


def test_a_seat_keeps_the_hands_of_all_its_hordes_and_no_others():
    scene = Scene(seats=2, hordes=2).give("blue", "teleport").give("red", "haste")
    assert held(scene, 0, "blue") == {"teleport"}
    assert len(held(scene, 0, "red")) > 5
    assert "teleport" not in held(scene, 0, "red")


def test_a_card_drawn_after_a_reshuffle_is_one_of_the_old_discards():
    scene = Scene(points=None).give("red", "teleport")
    scene.state.deck, scene.state.discards = (), ("fear", "haste")
    scene.play("roll", [1])
    assert held(scene, None, "gold") == {"fear", "haste"}
    assert held(scene, None, "red") == {"teleport"}


def test_an_item_left_behind_is_known_to_its_finder_and_its_side_to_all():
    scene = search("dragon_armor")
    assert hidden_items(scene, 0) == {"dragon_armor"}
    assert hidden_items(scene, 1) == EVIL


def test_an_item_left_for_want_of_room_tells_the_others_nothing():
    scene = search("dragon_armor", carrying="shield_of_huma")
    assert hidden_items(scene, 1) == EVIL | {"hammer_of_kharas", "flute_of_wind_dancing"}
    assert "side" not in scene.board["citadels"]["citadel-1"]


def test_an_item_seen_going_home_stays_there():
    scene = Scene(advanced=True).hide("5,0", "shield_of_huma")
    scene.put("gold-1", "1,0", 10, item="shield_of_huma").fly("gold-1", "0,0")
    assert hidden_items(scene, None) == {"shield_of_huma"}
