import pytest

from tests.games.dragonlance.scene import GAME, Scene, duel


@pytest.mark.parametrize(
    ("dice", "altitudes"), [([7, 4], (8, 5)), ([2, 7], (3, 8)), ([5, 5], (8, 8))]
)
def test_the_loser_drops_by_the_difference(dice, altitudes):
    scene = duel().attack("gold-1", "red-1", dice)
    assert (scene.where("gold-1")[1], scene.where("red-1")[1]) == altitudes


def test_a_drop_to_zero_is_a_crash():
    scene = duel().attack("gold-1", "red-1", [9, 1])
    assert (scene.where("red-1"), scene.board["hordes"]["red"]["dragons"]) == (None, 4)


def test_the_bonus_is_every_point_that_this_dragon_has_spent():
    scene = Scene().put("gold-1", "5,0", 7).put("red-1", "8,0", 8).play("climb", dragon="gold-2")
    scene.fly("gold-1", "6,0", "7,0").play("climb", dragon="gold-1")
    assert scene.moves("attack")[0]["attack"] == 3
    assert scene.attack("gold-1", "red-1", [5, 5]).totals == (8, 5)


def test_a_dragon_attacks_once_for_free_and_may_move_on():
    scene = duel().attack("gold-1", "red-1", [5, 5])
    assert (scene.moves("attack"), scene.board["points"]) == ([], 5)
    assert scene.moves("fly", dragon="gold-1")


def test_an_attack_may_follow_the_last_point():
    assert [move["action"] for move in duel(points=0).moves()] == ["end_turn", "attack"]


@pytest.mark.parametrize(
    ("own", "other", "allowed"),
    [
        (("7,0", 4), ("red-1", "8,0", 5), False),
        (("7,0", 4), ("red-1", "9,0", 4), False),
        (("7,0", 4), ("gold-2", "8,0", 4), False),
        (("0,3", 9), ("red-1", "0,2", 9), True),
        (("2,1", 4), ("red-1", "2,0", 4), False),
        (("1,0", 10), ("red-1", "0,0", 10), False),
    ],
)
def test_a_target_is_an_adjacent_enemy_at_equal_altitude_in_the_open(own, other, allowed):
    assert bool(Scene().put("gold-1", *own).put(*other).moves("attack")) == allowed


def test_nobody_attacks_from_the_tower():
    scene = Scene().put("gold-1", "1,0", 10).put("red-1", "-1,0", 10).fly("gold-1", "0,0")
    assert not scene.moves("attack")


def test_a_grounded_dragon_neither_attacks_nor_is_attacked():
    assert not Scene("bronze", advanced=True).put("bronze-1", "9,0", 1).moves("attack")
    assert not Scene("bronze", advanced=True).put("gold-1", "0,-9", 1).moves("attack")


def test_the_lance_adds_five_to_attack_and_defence():
    scene = duel().put("gold-1", "7,0", 8, lance=True)
    assert scene.attack("gold-1", "red-1", [2, 3]).totals == (7, 3)
    scene = duel().put("red-1", "8,0", 8, lance=True)
    assert scene.attack("gold-1", "red-1", [2, 3]).totals == (2, 8)


@pytest.mark.parametrize(
    ("die", "lancer", "altitude"), [(10, "gold-1", 8), (9, "red-1", 8), (6, "red-1", 5)]
)
def test_a_capture_is_against_eight_and_never_hurts_the_lancer(die, lancer, altitude):
    scene = duel().put("red-1", "8,0", 8, lance=True).attack("gold-1", "red-1", [die, 1], "lance")
    assert (scene.board["lancer"], scene.where("gold-1")[1]) == (lancer, altitude)
    assert scene.where("red-1") == ("8,0", 8)


def test_a_lancer_that_crashes_even_at_home_sends_the_lance_to_the_tower():
    scene = Scene("red").put("gold-3", "10,0", 1, lance=True).put("red-1", "9,0", 1)
    scene.attack("red-1", "gold-3", [10, 1])
    assert ("lancer" in scene.board, GAME.result(scene.state)) == (False, None)


def test_a_horde_that_is_out_discards_its_cards_and_loses_its_turns():
    scene = duel(altitude=1).keep("red", 1).give("red", "haste").attack("gold-1", "red-1")
    assert scene.play("pass", [9, 1]).board["discards"] == ("haste",)
    assert scene.end_turn().asked == ("roll", "silver")


def test_the_turn_passes_when_its_horde_is_wiped_out():
    scene = duel(altitude=1).keep("gold", 1).attack("gold-1", "red-1", [1, 9])
    assert scene.asked == ("roll", "red")


def test_the_last_player_with_dragons_wins():
    scene = duel("gold", "blue", 1, seats=2).keep("blue", 1).attack("gold-1", "blue-1", [9, 1])
    assert GAME.result(scene.state).winners == [0]


def test_at_the_round_limit_the_lancer_wins_or_else_the_most_dragons():
    def winners(scene):
        return GAME.result(scene.next_round().state).winners

    def last_round():
        return Scene(seats=3, max_rounds=1).keep("gold", 1)

    assert winners(last_round().put("gold-1", "7,0", 3, lance=True)) == [0]
    assert winners(last_round().keep("silver", 4)) == [2]
    assert winners(last_round()) == [1, 2]


def test_several_hordes_take_turns_in_lair_order_with_their_own_hands():
    scene = Scene(seats=2, hordes=2, points=None).play("roll", [1])
    assert [len(hand) for hand in scene.private("gold")["hands"].values()] == [1, 0]
    turns = [(scene.end_turn().board["turn"], scene.seat) for _ in range(4)]
    assert turns == [("red", 1), ("blue", 0), ("bronze", 1), ("gold", 0)]


def test_one_owners_hordes_do_not_fight():
    assert not duel("gold", "blue", seats=2, hordes=2).moves("attack")


def test_any_horde_wins_for_its_owner():
    scene = Scene("bronze", seats=2, hordes=2).put("bronze-3", "0,-10", 1, lance=True)
    assert GAME.result(scene.play("descend").state).winners == [1]


def test_one_owners_hordes_count_together_at_the_round_limit():
    scene = Scene(seats=2, hordes=2, max_rounds=1).keep("blue", 1).keep("red", 4).keep("bronze", 3)
    assert GAME.result(scene.next_round().state).winners == [1]
    assert GAME.scores(scene.state) == [6, 7]
