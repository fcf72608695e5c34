import importlib
from collections import Counter

import pytest

from tests.support.examples import DRAGON_DUEL
from wyrmhall.engine import Playout

END = {"action": "end_turn"}


@pytest.fixture
def duel(monkeypatch):
    monkeypatch.syspath_prepend(DRAGON_DUEL)
    game = importlib.import_module("dragon_duel").DragonDuel()

    def position(*in_play, hand=None):
        play = Playout(game, len(in_play))
        for player, dragons in zip(play.state.players, in_play, strict=True):
            player.dragons = list(dragons)
        if hand is not None:
            play.state.players[0].hand = hand
        return play

    return position


def side(play, seat):
    return play.board["players"][str(seat)]


def actions(play):
    return {move["action"] for move in play.moves(0)}


def test_each_player_has_thirty_dragons_five_in_hand_and_two_tokens(duel):
    play = duel([], [], [])
    assert [side(play, seat) for seat in range(3)] == [
        {"tokens": 2, "dragons": [], "discards": [], "hand": 5, "deck": 25}
    ] * 3
    player = play.state.players[2]
    assert Counter(player.hand + player.deck) == dict.fromkeys(range(1, 11), 3)


def test_one_dragon_is_played_a_turn_and_may_attack_at_once(duel):
    play = duel([], [], hand=[7, 8])
    assert actions(play) == {"end_turn", "play"}
    play.play(0, {"action": "play", "dragon": 7})
    assert actions(play) == {"end_turn", "attack"}


def test_at_most_three_dragons_are_in_play(duel):
    assert "play" in actions(duel([6, 7], []))
    assert "play" not in actions(duel([6, 7, 8], []))


def test_a_turn_ends_with_a_draw(duel):
    play = duel([], [])
    assert play.play(0, END) == [{"kind": "drew", "seat": 0}]
    assert (side(play, 0)["hand"], side(play, 0)["deck"], play.to_move) == (6, 24, [1])


@pytest.mark.parametrize(
    ("dragon", "defender", "boost", "tokens", "discards"),
    [
        (8, 7, False, 4, ([], [7])),
        (6, 7, False, 2, ([6], [])),
        (7, 7, False, 2, ([7], [7])),
        (6, 8, True, 3, ([], [8])),
        (6, 9, True, 1, ([6], [9])),
        (1, 10, False, 4, ([], [10])),
        (10, 1, True, 1, ([10], [])),
        (6, 4, False, 2, ([6], [4])),
        (6, 5, False, 2, ([6], [])),
        (5, 6, False, 2, ([5], [])),
    ],
)
def test_a_fight_goes_by_value_boost_and_ability(duel, dragon, defender, boost, tokens, discards):
    play = duel([dragon], [defender])
    attack = {"action": "attack", "dragon": dragon, "enemy": 1, "defender": defender}
    play.play(0, attack | {"boost": boost})
    assert list(play.scores) == [tokens, 2]
    assert (side(play, 0)["discards"], side(play, 1)["discards"]) == discards
    assert play.to_move == [1]


def test_an_attack_on_a_player_with_no_dragon_earns_two(duel):
    play = duel([1], [9], [])
    assert all("defender" in move for move in play.moves(0) if move.get("enemy") == 1)
    play.play(0, {"action": "attack", "dragon": 1, "enemy": 2, "boost": False})
    assert list(play.scores) == [4, 2, 2]


def test_a_boost_needs_a_token(duel):
    play = duel([6], [7])
    play.state.players[0].tokens = 0
    assert [move["boost"] for move in play.moves(0) if "boost" in move] == [False]


@pytest.mark.parametrize(("dragon", "draws"), [(1, 0), (2, 1), (3, 1), (4, 0)])
def test_a_2_or_3_draws_a_card_and_so_cannot_be_undone(duel, dragon, draws):
    play = duel([], [], hand=[dragon])
    move = {"action": "play", "dragon": dragon}
    assert play.game.undoable(play.state, 0, move) == (not draws)
    play.play(0, move)
    assert side(play, 0)["hand"] == draws


@pytest.mark.parametrize(("tokens", "winners"), [((15, 14), [0]), ((15, 15), [0, 1])])
def test_the_round_in_which_someone_has_15_tokens_is_the_last(duel, tokens, winners):
    play = duel([], [])
    play.state.players[0].tokens, play.state.players[1].tokens = tokens
    play.play(0, END)
    assert play.result is None
    play.play(1, END)
    assert play.result.winners == winners


def test_the_round_in_which_a_deck_runs_out_is_the_last(duel):
    play = duel([], [])
    for turn in range(2 * 25):
        play.play(turn % 2, END)
    assert play.result.winners == [0, 1]
