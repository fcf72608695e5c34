from collections import Counter

import pytest

from tests.games.reign_of_dragoness.positions import GAME, PASS, offered, position, run
from wyrmhall.engine import Playout, SetupError

SUITS = ["lochen", "frond", "cyklone", "aetherie", "safyre", "ridge", "merc", "gylden"]


def passed(play):
    return [int(seat) for seat, player in play.board["players"].items() if player["passed"]]


@pytest.mark.parametrize(
    ("seats", "suits", "squires", "pages", "revives", "total"),
    [
        (2, 5, 1, 1, 1, 65),
        (3, 5, 1, 1, 1, 65),
        (4, 5, 1, 1, 1, 65),
        (5, 6, 1, 1, 2, 78),
        (6, 7, 1, 2, 2, 91),
        (7, 8, 2, 2, 3, 105),
        (8, 8, 2, 2, 3, 105),
    ],
)
def test_the_deck_grows_with_the_table(seats, suits, squires, pages, revives, total):
    play = Playout(GAME, seats)
    expected = Counter(f"{suit}-{number}" for suit in SUITS[:suits] for number in range(1, 13))
    expected.update(dragoness=1, knight=1, squire=squires, page=pages, revive=revives)
    assert {card: info["copies"] for card, info in play.board["cards"].items()} == expected
    assert [len(play.private(seat)["hand"]) for seat in range(seats)] == [13] * seats
    assert play.board["aside"] == total - 13 * seats


@pytest.mark.parametrize("seed", range(5))
def test_the_holder_of_the_lowest_dragon_opens(seed):
    play = Playout(GAME, 3, seed=seed)
    holders = {card: seat for seat in range(3) for card in play.private(seat)["hand"]}
    asked = (f"{suit}-{number}" for number in range(1, 13) for suit in SUITS)
    lowest = next(card for card in asked if card in holders)
    assert play.to_move == [holders[lowest]]
    assert (play.board["phase"], play.board["opening"]) == ("open", lowest)


def test_the_opening_holds_the_lowest_dragon_itself():
    play = position("lochen-2 frond-2 frond-3 page", "frond-9", opened=False)
    assert offered(play) == [
        "lochen-2",
        "lochen-2 page=2",
        "lochen-2 frond-2",
        "lochen-2 page=2 frond-2",
        "page=1 lochen-2 frond-3",
        "lochen-2 frond-3 page=4",
    ]


def test_a_leader_may_not_pass_and_by_default_plays_the_lowest_single():
    assert offered(position("frond-9 page safyre-8", "frond-2")) == [
        "page=8",
        "safyre-8",
        "frond-9",
        "page=8 safyre-8",
        "page=7 safyre-8 frond-9",
    ]


def test_a_seat_that_can_only_pass_is_still_asked():
    play = position("frond-9 frond-3", "frond-2")
    run(play, "frond-9")
    assert play.moves(1) == [PASS]


def test_a_seat_that_passed_stays_out_until_the_pile_ends():
    play = position("frond-2 frond-5 frond-9", "frond-11 frond-12", "frond-3 frond-6 frond-7")
    run(play, "frond-2", "pass", "frond-3", "frond-5")
    assert (play.to_move, passed(play)) == ([2], [1])


def test_when_the_others_have_passed_the_top_player_leads_anything():
    play = position("frond-2 frond-9", "frond-3 lochen-2 safyre-2", "frond-4", opened=True)
    events = run(play, "frond-2", "frond-3", "pass", "pass")
    assert events[-1] == {"kind": "pile_won", "seat": 1, "by": "passes"}
    assert offered(play) == ["lochen-2", "safyre-2", "lochen-2 safyre-2"]
    assert (play.board["phase"], play.board["pile"], passed(play)) == ("lead", (), [])
    assert play.board["spent"][-2:] == ("frond-2", "frond-3")


@pytest.mark.parametrize("pattern", ["dragoness", "frond-11 frond-12 dragoness"])
def test_the_dragoness_wins_the_pile_at_once(pattern):
    play = position("frond-2 frond-11 frond-12 dragoness", "revive frond-3")
    assert run(play, pattern)[-1] == {"kind": "pile_won", "seat": 0, "by": "dragoness"}
    assert play.to_move == [0]


def test_a_revive_comes_with_a_weaker_pattern_of_the_same_form():
    play = position("frond-8 safyre-8 frond-2", "revive lochen-3 frond-3 lochen-9 frond-9")
    run(play, "frond-8 safyre-8")
    assert offered(play) == ["pass", "lochen-9 frond-9", "revive lochen-3 frond-3"]


def test_an_equal_pattern_is_not_weaker():
    play = position("lochen-8 frond-2", "revive page")
    run(play, "lochen-8")
    assert offered(play) == ["pass"]


def test_a_revive_clears_the_passes_and_play_goes_left():
    play = position("frond-9 frond-2", "frond-4 frond-5", "revive frond-3 frond-6", "frond-7")
    [event] = run(play, "frond-9", "pass", "revive frond-3")
    assert (event["revived"], play.to_move, passed(play)) == (True, [3], [])
    assert play.private(2)["hand"] == ("frond-6",)
    run(play, "pass", "pass")
    assert offered(play) == ["pass", "frond-4", "frond-5"]


def test_a_revive_is_never_led():
    assert offered(position("revive frond-3", "frond-4")) == ["frond-3"]


def test_a_seat_that_passed_cannot_revive():
    play = position("frond-5 frond-9 frond-2", "revive frond-3", "frond-6 frond-7")
    run(play, "frond-5", "pass", "frond-6", "frond-9")
    assert play.moves(1) == []


@pytest.mark.parametrize(
    ("top", "revivable"),
    [
        ("frond-11", True),
        ("frond-12", False),
        ("knight=12", False),
        ("frond-11 knight=11", True),
        ("squire=12 knight=12", False),
        ("frond-10 frond-11 squire=12", False),
        ("squire=9 frond-10 frond-11", True),
    ],
)
def test_a_12_bars_a_revive_whether_natural_or_declared(top, revivable):
    play = position(
        "frond-10 frond-11 frond-12 knight squire", "revive lochen-2 frond-2 frond-3 frond-4"
    )
    run(play, top)
    assert any(move.startswith("revive") for move in offered(play)) == revivable
    assert play.board["pile"][-1]["revivable"] == revivable


def test_a_hand_of_only_revives_is_empty_and_revives_are_not_counted():
    hands = ["frond-2 revive", "frond-3 revive", "frond-4 frond-5", "safyre-2", "safyre-3 safyre-4"]
    ended = run(position(*hands), "frond-2")[1]
    assert ended == {
        "kind": "round_ended",
        "round": 1,
        "winner": 0,
        "left": [0, 1, 2, 1, 2],
        "points": [3, 2, 0, 2, 0],
    }


@pytest.mark.parametrize(
    ("left", "points"),
    [
        ([9], [2]),
        ([3, 1, 2], [0, 2, 1]),
        ([2, 2, 3], [2, 2, 0]),
        ([2, 2, 2], [2, 2, 2]),
        ([4, 1, 4], [1, 2, 1]),
    ],
)
def test_a_round_scores_three_two_and_one_with_ties(left, points):
    hands = [
        " ".join(f"{suit}-{number}" for number in range(2, 2 + count))
        for suit, count in zip(SUITS[1:], left, strict=False)
    ]
    play = position("lochen-2", *hands)
    run(play, "lochen-2")
    assert list(play.scores) == [3, *points]


def test_the_next_round_is_dealt_from_the_whole_deck():
    play = position("frond-2", "frond-3")
    dealt = run(play, "frond-2")[-1]
    board = play.board
    assert dealt == {
        "kind": "dealt",
        "round": 2,
        "seat": board["turn"],
        "opening": board["opening"],
    }
    assert (board["phase"], board["aside"], board["spent"], board["pile"]) == ("open", 39, (), ())


def test_the_play_that_ended_a_round_stays_on_the_board_through_the_next():
    play = position("frond-2", "frond-3")
    assert "went_out" not in play.board
    played = run(play, "frond-2")[0]
    play.play(play.to_move[0], play.moves(play.to_move[0])[0])
    assert {"kind": "played", **play.board["went_out"]} == played


def test_a_game_is_five_rounds_and_the_most_points_win():
    play = Playout(GAME, 2)
    while play.to_move:
        play.play(play.to_move[0], play.moves(play.to_move[0])[0])
    winners = [score["winner"] for score in play.board["history"]]
    assert len(winners) == 5
    assert list(play.scores) == [10 + winners.count(0), 10 + winners.count(1)]
    assert play.result.winners == [int(winners.count(1) > 2)]


def test_a_tie_after_the_last_round_is_a_shared_win():
    play = position("frond-2", "frond-3", "frond-4 frond-5", rounds=1)
    play.state.points = (2, 3, 1)
    run(play, "frond-2")
    assert (play.result.winners, play.board["phase"]) == ([0, 1], "over")


@pytest.mark.parametrize(
    ("seats", "options", "named"),
    [
        (1, {}, "2, 3, 4, 5, 6, 7, 8"),
        (9, {}, "2, 3, 4, 5, 6, 7, 8"),
        (2, {"rounds": 0}, "1 to 20"),
        (2, {"rounds": "many"}, "1 to 20"),
        (2, {"jokers": 1}, "rounds"),
    ],
)
def test_a_bad_setup_is_told_what_is_allowed(seats, options, named):
    with pytest.raises(SetupError, match=named):
        Playout(GAME, seats, options)
