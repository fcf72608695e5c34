import pytest

from tests.games.dragonlance.scene import GAME, Scene, duel

IMMUNITIES = [
    ("fireball", "red"),
    ("lightning_bolt", "blue"),
    ("cloudkill", "green"),
    ("cone_of_cold", "silver"),
    ("incendiary_cloud", "gold"),
    ("power_word", "bronze"),
]
COLOURS = [colour for _, colour in IMMUNITIES]


def attack_bonus(spell, target):
    attacker = "red" if target == "gold" else "gold"
    scene = duel(attacker, target).give(attacker, spell).attack(f"{attacker}-1", f"{target}-1")
    (offer,) = scene.moves("cast")
    attack, defence = scene.play("cast", [5, 5]).totals
    assert offer["bonus"] == attack - defence
    return offer["bonus"]


@pytest.mark.parametrize(("spell", "immune"), IMMUNITIES)
def test_six_spells_add_six_against_all_but_one_colour(spell, immune):
    for target in COLOURS:
        assert attack_bonus(spell, target) == (0 if target == immune else 6)


@pytest.mark.parametrize(("spell", "bonus"), [("meteor_swarm", 9), ("magic_missile", 3)])
def test_nobody_is_immune_to_meteors_or_missiles(spell, bonus):
    assert {attack_bonus(spell, target) for target in COLOURS} == {bonus}


@pytest.mark.parametrize(
    ("spell", "total"), [("globe_of_invulnerability", 11), ("magic_missile", 4)]
)
def test_defence_spells(spell, total):
    scene = duel().give("red", spell).attack("gold-1", "red-1")
    assert scene.play("cast", [5, 1]).totals == (5, total)
    assert scene.board["discards"] == (spell,)


def test_the_attacker_then_the_defender_is_asked_whatever_they_hold():
    scene = duel().give("gold", "globe_of_invulnerability").give("red", "fireball")
    assert scene.attack("gold-1", "red-1").asked == ("attack_spell", "gold")
    assert scene.moves() == [{"action": "pass"}]
    assert scene.play("pass").asked == ("defence_spell", "red")
    assert scene.moves() == [{"action": "pass"}]
    assert scene.play("pass", [5, 5]).totals == (5, 5)


def test_dispel_is_asked_clockwise_of_everyone_with_a_card():
    scene = duel("blue", "red").give("blue", "meteor_swarm", "haste").give("gold", "passwall")
    scene.give("green", "teleport").attack("blue-1", "red-1").play("cast")
    assert scene.asked == ("dispel", "green")
    assert scene.play("pass").asked == ("dispel", "gold")
    assert scene.play("pass", [1, 5]).totals == (10, 5)


def test_dispel_cancels_the_card_just_played():
    scene = duel().give("gold", "meteor_swarm").give("blue", "dispel_magic")
    scene.attack("gold-1", "red-1").play("cast").play("cast", [5, 5])
    assert (scene.totals, scene.event("dispelled")["spell"]) == ((5, 5), "meteor_swarm")


def test_dispelling_a_dispel_restores_the_card():
    scene = duel().give("gold", "meteor_swarm", "dispel_magic").give("blue", "dispel_magic")
    scene.attack("gold-1", "red-1").play("cast").play("cast")
    assert [card["horde"] for card in scene.board["casting"]] == ["gold", "blue"]
    assert scene.play("cast", [1, 5]).totals == (10, 5)


def test_a_player_is_not_asked_to_dispel_their_other_horde():
    scene = Scene(seats=2, hordes=2, points=None).give("gold", "haste").give("blue", "dispel_magic")
    assert scene.play("cast", [5, 5]).asked == ("move", "gold")


def test_a_dragon_casts_once_a_turn_even_if_dispelled():
    scene = duel().give("gold", "fear", "fear", "cloudkill").give("blue", "dispel_magic")
    scene.play("cast", dragon="gold-1").play("cast").play("pass")
    assert not scene.moves("cast", dragon="gold-1")
    assert scene.moves("cast", dragon="gold-2")
    assert scene.attack("gold-1", "red-1", [5, 5]).totals == (5, 5)


@pytest.mark.parametrize(("dragons", "may_cast"), [(1, False), (2, True)])
def test_haste_counts_only_toward_the_hordes_total(dragons, may_cast):
    scene = Scene(points=None).keep("gold", dragons).give("gold", "haste", "fear")
    assert bool(scene.play("cast", [5, 5]).moves("cast", dragon="gold-1")) == may_cast


def test_a_horde_with_no_allowance_left_is_not_asked_until_the_next_turn():
    scene = duel(points=None).keep("red", 1).give("gold", "haste")
    scene.give("red", "dispel_magic", "magic_missile").play("cast").play("cast").play("roll", [5])
    scene.attack("gold-1", "red-1", [5, 5])
    assert scene.board["hordes"]["red"]["casts"] == 0
    assert scene.end_turn().board["hordes"]["red"]["casts"] == 1


@pytest.mark.parametrize(("dice", "cards"), [([9, 8], 0), ([2, 8], 1), ([1, 2], 2)])
def test_haste_sums_two_dice_and_each_low_one_draws(dice, cards):
    board = Scene(points=None).give("gold", "haste").play("cast", dice).board
    assert (board["points"], board["hordes"]["gold"]["cards"]) == (sum(dice), cards)


def test_haste_comes_only_before_the_roll():
    assert not Scene().give("gold", "haste").moves("cast")


def test_fear_scatters_friend_and_foe_clockwise_for_free():
    scene = duel().put("gold-2", "6,0", 2).put("blue-1", "7,1", 1).give("gold", "fear")
    assert scene.play("cast", dragon="gold-1").asked == ("flee", "red")
    assert scene.hexes("flee", "red-1") == {"9,0", "8,1", "9,-1"}
    assert scene.play("flee", to="9,0").asked == ("flee", "blue")
    assert scene.play("flee", to="8,1").asked == ("flee", "gold")
    assert scene.play("flee", to="5,0").board["points"] == 5
    assert scene.where("gold-2") == ("5,0", 2)


def test_a_dragon_that_cannot_flee_drops_a_die():
    scene = Scene().put("gold-1", "1,0", 3).put("red-1", "2,0", 9).give("gold", "fear")
    assert scene.play("cast", [4], dragon="gold-1").where("red-1") == ("2,0", 5)


def test_fleeing_keeps_to_one_dragon_of_a_colour_in_the_courtyard():
    scene = Scene("red").put("red-1", "4,0", 3).put("gold-1", "3,0", 3).put("gold-2", "-1,0", 3)
    scene.give("red", "fear").play("cast", dragon="red-1")
    assert scene.hexes("flee", "gold-1") == {"2,1", "3,-1"}


@pytest.mark.parametrize(
    ("caster", "other", "lance"),
    [("7,0", "8,0", True), ("2,1", "2,0", False), ("0,9", "7,0", False)],
    ids=["the Lancer", "behind a wall", "grounded"],
)
def test_fear_passes_some_by(caster, other, lance):
    scene = Scene().put("gold-1", caster, 3).put("blue-1", other, 3, lance=lance)
    scene.give("gold", "fear").play("cast", dragon="gold-1")
    assert [event["kind"] for event in scene.events] == ["cast", "took_effect"]
    assert scene.asked == ("move", "gold")


def test_fear_in_defence_stops_the_attack_and_closes_the_hexes_around_for_the_turn():
    scene = duel().put("gold-2", "7,2", 3, lance=True).give("red", "fear")
    scene.attack("gold-1", "red-1").play("cast").play("flee", to="6,0")
    assert "combat" not in scene.board
    assert "7,0" not in scene.hexes("fly", "gold-1")
    assert "7,1" in scene.hexes("fly", "gold-2")
    assert scene.end_turn().board["closed"] == ()


def test_fear_does_not_stop_the_lancers_attack():
    scene = duel().put("gold-1", "7,0", 8, lance=True).give("red", "fear").attack("gold-1", "red-1")
    assert scene.play("cast", [1, 5]).totals == (6, 5)


@pytest.mark.parametrize(("start", "to"), [("2,1", "2,0"), ("2,0", "2,1")])
def test_passwall_crosses_a_wall_either_way_at_any_altitude_for_a_point(start, to):
    scene = Scene().put("gold-1", start, 10).give("gold", "passwall").play("cast", to=to)
    assert (scene.where("gold-1"), scene.board["points"]) == ((to, 10), 4)


def test_passwall_needs_a_point_and_room_in_the_courtyard():
    assert not Scene(points=0).put("gold-1", "2,1", 3).give("gold", "passwall").moves("cast")
    scene = Scene().put("gold-1", "2,1", 3).put("gold-2", "-1,0", 3).give("gold", "passwall")
    assert not scene.moves("cast")


def test_a_dispelled_passwall_costs_no_point():
    scene = Scene().put("gold-1", "2,1", 3).give("gold", "passwall").give("red", "dispel_magic")
    scene.play("cast", to="2,0").play("cast")
    assert (scene.where("gold-1"), scene.board["points"]) == (("2,1", 3), 5)


def test_teleport_is_asked_in_parts_is_free_and_adds_no_bonus():
    scene = Scene().put("red-1", "1,1", 7).give("gold", "teleport").play("cast", dragon="gold-1")
    assert len(scene.moves()) == 331 - 30
    assert GAME.undoable(scene.state, 0, scene.moves(to="1,0")[0])
    scene.play("teleport", to="1,0")
    assert sorted(move["altitude"] for move in scene.moves()) == list(range(1, 11))
    assert scene.play("appear", altitude=7).board["points"] == 5
    assert scene.attack("gold-1", "red-1", [5, 5]).totals == (5, 5)


def test_teleport_onto_the_tower_takes_the_lance():
    scene = Scene().give("gold", "teleport").play("cast", dragon="gold-1")
    assert scene.play("teleport", to="0,0").board["lancer"] == "gold-1"
    assert not scene.moves(dragon="gold-1")


def test_teleport_is_not_for_the_lancer_nor_to_a_bare_tower():
    scene = Scene().put("gold-1", "7,0", 3, lance=True).give("gold", "teleport")
    assert not scene.moves("cast", dragon="gold-1")
    assert not scene.play("cast", dragon="gold-2").moves(to="0,0")


def test_teleport_respects_the_courtyard_citadels_and_terrain():
    scene = Scene(advanced=True, terrain=True).put("gold-2", "1,0", 3).give("gold", "teleport")
    scene.play("cast", dragon="gold-1")
    assert not {"0,0", "2,0", "5,0"} & scene.hexes("teleport", "gold-1")
    assert min(move["altitude"] for move in scene.play("teleport", to="4,4").moves()) == 5


def test_teleport_goes_no_higher_than_the_markers_allow():
    scene = Scene(fast_start=True).give("gold", "teleport")
    for name in scene.state.hordes["red"].dragons:
        scene.put(name, scene.where(name)[0], 10)
    scene.play("cast", dragon="gold-1").play("teleport", to="7,0")
    assert {move["altitude"] for move in scene.moves()} == {1, 2, 3, 4}


def test_the_discards_are_reshuffled_and_with_none_nothing_is_drawn():
    scene = Scene(points=None)
    scene.state.deck, scene.state.discards = (), ("fear",)
    assert scene.play("roll", [1]).private("gold")["hands"] == {"gold": ["fear"]}
    assert scene.end_turn().play("roll", [1]).private("red")["hands"] == {"red": []}
