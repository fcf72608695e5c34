import pytest

from tests.games.dragonlance.scene import GAME, Scene, duel
from wyrmhall.engine import Playout, Random, choose_move
from wyrmhall.games.dragonlance.bot import odds
from wyrmhall.games.dragonlance.state import Turn

both_levels = pytest.mark.parametrize("level", ["normal", "hard"])


def suggestion(scene, level):
    return choose_move(GAME, scene.state, scene.seat, level, Random(0))


def play_until(scene, level, *actions):
    """Play the bot's moves up to the first of these, and return that one unplayed."""
    while scene.state.question and (move := suggestion(scene, level))["action"] not in actions:
        scene.play(**move)
    return move


def test_the_odds_of_an_even_fight():
    assert odds.blow(0, 8) == (0.45, 0.03, 1.4)


@both_levels
def test_it_flies_home_when_the_roll_is_just_enough(level):
    scene = Scene(points=10).put("gold-3", "5,0", 5, lance=True)
    play_until(scene, level, "end_turn")
    assert GAME.result(scene.state).winners == [0]


@both_levels
def test_it_finds_the_way_through_its_gate_to_the_lance(level):
    scene = Scene(points=12).put("gold-1", "4,0", 6)
    # Two levels down and two hexes to pass the gate, then a hex, six levels and the tower.
    play_until(scene, level, "end_turn")
    assert scene.board["lancer"] == "gold-1"


@both_levels
def test_it_teleports_to_the_lance(level):
    scene = Scene().give("gold", "teleport")
    play_until(scene, level, "end_turn")
    assert "lancer" in scene.board


@both_levels
def test_it_attacks_a_lancer_that_is_nearly_home(level):
    scene = Scene("red", points=8).put("gold-3", "9,0", 2, lance=True).put("red-1", "4,0", 4)
    assert play_until(scene, level, "attack", "end_turn").get("target") == "gold-3"


def test_the_hard_bot_circles_to_strike_with_its_whole_roll():
    scene = Scene("red", points=8).put("gold-3", "8,0", 4, lance=True).put("red-1", "6,0", 4)
    assert play_until(scene, "hard", "attack", "end_turn").get("attack") == 8


def test_the_hard_bot_holds_the_only_rivals_gate_and_stays_there():
    scene = Scene(points=6, seats=2).put("gold-1", "-5,2", 4).put("blue-1", "-7,0", 4)
    play_until(scene, "hard", "end_turn")
    assert scene.where("gold-1") == ("-3,0", 7)
    scene.put("blue-1", "-4,0", 4).state.turn = Turn("gold", rolled=True, points=8)
    play_until(scene, "hard", "end_turn")
    assert scene.where("gold-1") == ("-3,0", 7)


@pytest.mark.parametrize(("next_rival", "aim"), [("-9,0", "damage"), ("-2,0", "lance")])
def test_the_hard_bot_kills_the_lancer_only_if_it_would_lead_the_new_race(next_rival, aim):
    scene = Scene(points=8, seats=2).put("gold-1", "-4,2", 4).put("blue-2", next_rival, 9)
    scene.put("blue-1", "-4,1", 4, lance=True)
    assert play_until(scene, "hard", "attack", "end_turn").get("aim") == aim


@pytest.mark.parametrize(("altitude", "action"), [(9, "roll"), (4, "cast")])
def test_the_hard_bot_keeps_haste_when_one_die_should_reach_the_lance(altitude, action):
    scene = Scene(points=None).put("gold-1", "1,0", altitude).give("gold", "haste")
    assert suggestion(scene, "hard")["action"] == action


@both_levels
def test_it_defends_its_lancer_with_a_card(level):
    scene = Scene().put("gold-1", "3,0", 2).put("red-1", "8,0", 2, lance=True)
    scene.fly("gold-1", "4,0", "5,0", "6,0", "7,0")
    scene.give("red", "globe_of_invulnerability").attack("gold-1", "red-1")
    assert suggestion(scene, level)["action"] == "cast"


@both_levels
def test_it_uses_the_flute_to_live(level):
    scene = duel(advanced=True).put("gold-1", "7,0", 8, item="flute_of_wind_dancing")
    assert suggestion(scene.attack("gold-1", "red-1", [1, 10]), level)["action"] == "use_item"


@both_levels
@pytest.mark.parametrize("seat", [0, 1])
def test_it_brings_the_lance_home_against_random_play(level, seat):
    play = Playout(GAME, 2, {"advanced": True, "terrain": True, "max_rounds": 30}, seed=seat)
    count = 0
    while play.to_move:
        mover, count = play.to_move[0], count + 1
        play.play(mover, play.suggest(mover, level if mover == seat else "easy", seed=count))
    assert (play.result.winners, play.result.reason) == ([seat], "lance brought home")
