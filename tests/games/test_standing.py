"""When each game's standing answers play, and when they end."""

import pytest

from tests.games.waits import ADVANCED, count_waits
from wyrmhall.engine import Playout
from wyrmhall.engine.standing import PublicPosition
from wyrmhall.games.dragonlance.state import Casting, Combat, Question
from wyrmhall.games.reign_of_dragoness.cards import CARDS
from wyrmhall.games.reign_of_dragoness.patterns import declared
from wyrmhall.games.reign_of_dragoness.state import Layer

PASS = {"action": "pass"}


def public(play):
    return PublicPosition(play.game, play.state)


@pytest.mark.parametrize(
    ("game", "options"),
    [("reign-of-dragoness", {"rounds": 2}), ("dragonlance", ADVANCED), ("dragons-breath", {})],
)
def test_a_careful_player_saves_waits_and_gives_up_no_choice(game, options):
    without, with_answers = count_waits(game, 3, options, seed=3)
    assert with_answers.count(False) < without.count(False)


@pytest.mark.parametrize(
    ("numbers", "left", "passes"),
    [
        ([], {"any": "round"}, False),
        ([8], {"singles": "from_9"}, False),
        ([9], {"singles": "from_9"}, True),
        ([9], {"pairs": "from_1"}, False),
        ([7, 8, 9], {"runs": "from_9"}, True),
        ([6, 7, 8, 9], {"runs": "from_1"}, False),
        ([7, 8, 9], {"short": "pass"}, False),
        ([6, 7, 8, 9], {"short": "pass"}, True),
    ],
)
def test_a_pass_in_dragoness_goes_by_the_pile(numbers, left, passes):
    play = Playout("reign-of-dragoness")
    play.state.hands[1] = tuple(CARDS[f"lochen-{number}"] for number in (10, 11, 12))
    if numbers:
        faces = declared([f"frond-{number}" for number in numbers], numbers).faces
        play.state.pile = (Layer(0, faces, False),)
    assert public(play).move(1, left) == (PASS if passes else None)


@pytest.mark.parametrize(
    ("event", "lasting"),
    [
        ({"kind": "played", "revived": False}, {"any", "pairs", "short"}),
        ({"kind": "played", "revived": True}, {"pairs", "short"}),
        ({"kind": "pile_won"}, {"pairs", "short"}),
        ({"kind": "round_ended"}, {"short"}),
    ],
)
def test_a_pass_in_dragoness_ends_with_its_pile_or_round(event, lasting):
    left = {"any": "pile", "pairs": "from_1", "short": "pass"}
    assert public(Playout("reign-of-dragoness")).lasting(0, left, [event]).keys() == lasting


def test_a_dragonlance_player_is_asked_only_where_they_have_a_stake():
    play = Playout("dragonlance", 3)
    state, left = play.state, {"dispel": "others", "defence": "but_lancer"}
    state.question, state.casting = Question("dispel", "gold"), (Casting("silver", "fireball"),)
    state.combat = Combat("silver-1", "bronze-1", "damage", False)
    assert public(play).move(0, left) == PASS
    state.combat = Combat("silver-1", "gold-1", "damage", False)
    assert public(play).move(0, left) is None
    state.question, state.casting = Question("defence_spell", "gold", "gold-1"), ()
    assert public(play).move(0, left) == PASS
    state.lancer = "gold-1"
    assert public(play).move(0, left) is None


def test_only_a_players_own_draw_ends_their_pass_in_dragonlance():
    position, left = public(Playout("dragonlance")), {"dispel": "until_draw", "defence": "always"}
    assert position.lasting(0, left, [{"kind": "drew", "horde": "blue"}]) == left
    assert position.lasting(0, left, [{"kind": "drew", "horde": "gold"}]) == {"defence": "always"}
