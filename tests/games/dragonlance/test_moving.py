import pytest

from tests.games.dragonlance.scene import GAME, Scene


@pytest.mark.parametrize(("die", "cards"), [(1, 1), (2, 1), (3, 0), (10, 0)])
def test_the_roll_gives_points_and_a_low_one_draws_a_card(die, cards):
    board = Scene(points=None).play("roll", [die]).board
    assert (board["points"], board["hordes"]["gold"]["cards"]) == (die, cards)


def test_a_grounded_dragon_can_only_take_off():
    assert Scene().moves(dragon="gold-3") == [
        {"action": "climb", "dragon": "gold-3", "altitude": 1}
    ]


def test_each_step_costs_a_point_and_dragons_take_them_in_any_order():
    scene = Scene().play("climb", dragon="gold-3").play("climb", dragon="gold-1")
    scene.fly("gold-3", "9,0")
    assert (scene.where("gold-3"), scene.board["points"]) == (("9,0", 1), 2)


def test_any_dragon_blocks_its_hex_at_every_altitude():
    scene = Scene().put("gold-3", "9,0", 9).put("red-1", "8,0", 1)
    assert scene.hexes("fly", "gold-3") == {"10,0", "8,1", "9,-1"}


def test_lairs_are_open_to_every_colour():
    scene = Scene().put("red-3", "5,5", 1).put("gold-1", "0,9", 1)
    assert "0,10" in scene.hexes("fly", "gold-1")


@pytest.mark.parametrize(("first", "second"), [("climb", "descend"), ("descend", "climb")])
def test_a_dragon_changes_level_one_way_in_a_hex(first, second):
    scene = Scene().put("gold-1", "7,0", 5).play(first, dragon="gold-1")
    assert not scene.moves(second, dragon="gold-1")
    assert scene.fly("gold-1", "6,0").moves(second, dragon="gold-1")


def test_an_edge_is_crossed_at_most_twice_and_both_limits_reset_next_turn():
    scene = Scene().put("gold-1", "7,0", 5).fly("gold-1", "6,0", "7,0")
    assert "6,0" not in scene.hexes("fly", "gold-1")
    scene.play("climb", dragon="gold-1").next_round().play("roll", [5])
    assert "6,0" in scene.hexes("fly", "gold-1")
    assert scene.moves("descend", dragon="gold-1")


def test_only_the_lancer_in_its_own_lair_may_land():
    assert not Scene().put("gold-3", "10,0", 1).moves("descend")
    assert not Scene().put("gold-3", "9,0", 1, lance=True).moves("descend")
    assert not Scene().put("red-3", "5,5", 1).put("gold-3", "0,10", 1, lance=True).moves("descend")
    scene = Scene().put("gold-3", "10,0", 1, lance=True).play("descend")
    assert (GAME.result(scene.state).winners, scene.board["phase"]) == ([0], "over")


@pytest.mark.parametrize(("points", "offered"), [(2, False), (3, True)])
def test_a_climb_above_ten_needs_the_points_to_move_and_come_down(points, offered):
    scene = Scene(points=points).put("gold-1", "7,0", 10)
    assert bool(scene.moves("climb", dragon="gold-1")) == offered


def test_above_ten_nothing_else_may_happen():
    scene = Scene(points=3).put("gold-1", "7,0", 10).put("gold-2", "0,7", 2).put("red-1", "0,6", 2)
    scene.give("gold", "fear").play("climb", dragon="gold-1")
    assert {(move["action"], move["dragon"]) for move in scene.moves()} == {("fly", "gold-1")}
    assert scene.fly("gold-1", "6,0").moves() == [
        {"action": "descend", "dragon": "gold-1", "altitude": 10}
    ]


def test_the_empty_tower_is_crossed_at_eleven_without_taking_the_lance():
    scene = Scene(points=4).put("gold-1", "1,0", 10).play("climb", dragon="gold-1")
    scene.fly("gold-1", "0,0")
    assert "lancer" not in scene.board
    assert not scene.moves("descend")
    assert scene.fly("gold-1", "-1,0").play("descend").where("gold-1") == ("-1,0", 10)


def test_the_tower_is_not_crossed_when_held_or_with_too_few_points():
    short = Scene(points=3).put("gold-1", "1,0", 10)
    held = Scene(points=9).put("gold-1", "1,0", 10).put("red-1", "0,0", 10, lance=True)
    for scene in (short, held):
        assert "0,0" not in scene.play("climb", dragon="gold-1").hexes("fly", "gold-1")


def test_walls_and_gates_are_never_flown_over():
    scene = Scene(points=9).put("gold-1", "2,0", 10).play("climb", dragon="gold-1")
    assert scene.hexes("fly", "gold-1") == {"1,1", "1,0", "2,-1"}


def test_the_turn_ends_only_when_the_points_are_spent():
    scene = Scene(points=1)
    assert not scene.moves("end_turn")
    assert scene.play("climb", dragon="gold-1").moves() == [{"action": "end_turn"}]
    assert scene.play("end_turn").asked == ("roll", "red")


def test_points_that_no_dragon_can_use_are_lost():
    scene = Scene().keep("gold", 1).put("gold-1", "1,0", 10).fly("gold-1", "0,0")
    assert (scene.board["points"], scene.moves()) == (4, [{"action": "end_turn"}])


@pytest.mark.parametrize(
    ("start", "altitude", "to", "allowed"),
    [
        ("3,0", 4, "2,0", True),
        ("3,0", 5, "2,0", False),
        ("0,3", 4, "0,2", False),
        ("0,2", 4, "0,3", True),
        ("0,2", 5, "0,3", False),
        ("2,1", 1, "2,0", False),
        ("2,0", 1, "2,1", False),
    ],
)
def test_a_dragon_enters_by_its_own_gate_and_leaves_by_any(start, altitude, to, allowed):
    assert (to in Scene().put("gold-1", start, altitude).hexes("fly", "gold-1")) == allowed


@pytest.mark.parametrize(("other", "allowed"), [("gold-2", False), ("red-1", True)])
def test_the_courtyard_takes_one_dragon_of_a_colour(other, allowed):
    scene = Scene().put("gold-1", "3,0", 4).put(other, "-1,0", 4)
    assert ("2,0" in scene.hexes("fly", "gold-1")) == allowed


def test_the_tower_counts_as_the_courtyard():
    scene = Scene().put("gold-1", "3,0", 4).put("gold-2", "1,0", 10).fly("gold-2", "0,0")
    assert "2,0" not in scene.hexes("fly", "gold-1")


def test_the_tower_is_entered_at_ten_while_the_lance_is_there():
    assert not Scene().put("gold-1", "1,0", 9).moves(to="0,0")
    assert not Scene().put("gold-1", "1,0", 10).put("red-1", "7,0", 3, lance=True).moves(to="0,0")
    scene = Scene().put("gold-1", "1,0", 10).fly("gold-1", "0,0")
    assert (scene.board["lancer"], scene.board["points"]) == ("gold-1", 4)
    assert not scene.moves(dragon="gold-1")


def test_leaving_the_tower_is_the_next_turns_first_step():
    scene = Scene().put("gold-1", "0,0", 10, lance=True)
    assert [(move["action"], move["dragon"]) for move in scene.moves()] == [("fly", "gold-1")] * 6
    scene.fly("gold-1", "1,0")
    assert (scene.where("gold-1"), scene.board["points"]) == (("1,0", 10), 4)


def test_nobody_climbs_without_a_marker_but_the_tower_may_be_left():
    scene = Scene().put("gold-1", "0,0", 10, lance=True)
    for name, dragon in scene.state.dragons.items():
        if dragon.colour in ("red", "blue", "green"):
            scene.put(name, dragon.hex, 10)
    assert scene.board["markers"] == 0
    assert not scene.fly("gold-1", "1,0").moves("climb")


def test_the_default_step_spares_the_lancer_and_heads_for_altitude_four_then_the_rally():
    assert Scene().put("gold-1", "7,0", 6, lance=True).moves()[0]["dragon"] != "gold-1"
    scene = Scene().put("gold-4", "6,0", 5).put("red-1", "5,0", 5)
    assert scene.moves()[0] == {"action": "descend", "dragon": "gold-4", "altitude": 4}
    assert scene.play("descend").moves()[0] == {"action": "fly", "dragon": "gold-4", "to": "7,0"}


def test_steps_can_be_undone_but_not_rolls_fights_cards_searches_or_the_win():
    scene = Scene(advanced=True).put("gold-1", "6,0", 3).put("red-1", "7,0", 3)
    scene.put("gold-3", "10,0", 1, lance=True).give("gold", "fear")
    final = [move for move in scene.moves() if not GAME.undoable(scene.state, 0, move)]
    assert final == [
        *scene.moves("fly", to="5,0"),
        *scene.moves("descend", altitude=0),
        *scene.moves("attack"),
        *scene.moves("cast"),
    ]
    assert len(final) == 8
    for action in ("roll", "end_turn", "pass", "pick_die", "flee"):
        assert not GAME.undoable(scene.state, 0, {"action": action})
