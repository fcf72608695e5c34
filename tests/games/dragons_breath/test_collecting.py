import pytest

from tests.games.dragons_breath.positions import (
    GAME,
    amulet,
    collecting,
    moves,
    place,
    play,
    shift,
)
from wyrmhall.engine import Random
from wyrmhall.games.dragons_breath.state import Player


def child(state):
    return GAME.public_view(state)["players"]["1"]


def test_a_child_must_place_a_stone_when_one_fits():
    state = collecting("red red green violet", amulet("rb"), amulet("ggy"))
    assert moves(state) == [place("red", "rb"), place("green", "ggy")]


def test_a_rainbow_space_takes_any_colour():
    state = collecting("red violet", amulet("rxx"))
    assert moves(state) == [
        place("red", "rxx"),
        place("red", "rxx", "rainbow"),
        place("violet", "rxx", "rainbow"),
    ]
    play(state, place("violet", "rxx", "rainbow"))
    assert child(state)["amulets"]["rxx"]["spaces"] == [
        {"space": "red"},
        {"space": "rainbow", "stone": "violet"},
        {"space": "rainbow"},
    ]


def test_a_child_for_whom_nothing_fits_sets_a_stone_aside():
    state = collecting("red red green", amulet("rb", "red"))
    assert moves(state) == [{"set_aside": "green"}, {"set_aside": "red"}]
    play(state, {"set_aside": "red"})
    assert (state.fallen, state.aside) == (("green", "red"), ("red",))


def test_a_full_amulet_is_scored_and_replaced_in_its_slot():
    state = collecting("green red", amulet("yv"), amulet("rbg", "red", "blue"))
    events = play(state, place("green", "rbg"))
    assert (child(state)["score"], child(state)["completed"]) == (2, ("rbg",))
    assert {card: a["slot"] for card, a in child(state)["amulets"].items()} == {"yv": 0, "gyv": 1}
    assert state.aside == ("blue", "green", "red")
    assert events[-1] == {
        "kind": "completed",
        "seat": 1,
        "amulet": "rbg",
        "points": 2,
        "stones": ("red", "blue", "green"),
        "drawn": "gyv",
    }


def test_with_the_deck_empty_a_child_plays_on_with_fewer_amulets():
    state = collecting("blue red red", amulet("rb", "red"))
    state.deck = ()
    assert "drawn" not in play(state, place("blue", "rb"))[-1]
    play(state, {"hoard": ["red"]})
    assert (child(state)["amulets"], moves(state)) == ({}, [{"set_aside": "red"}])


def test_the_fire_breather_takes_one_stone_by_default_or_two():
    state = collecting("blue red red", turn=0)
    handfuls = [move["hoard"] for move in moves(state)]
    assert handfuls == [["blue"], ["red"], ["blue", "red"], ["red", "red"]]
    play(state, {"hoard": ["red", "red"]})
    assert (state.chest, state.fallen) == (("red", "red"), ("blue",))


def test_after_the_egg_fell_the_fire_breather_takes_only_one():
    state = collecting("blue red red", turn=0)
    state.egg_fell = True
    assert moves(state) == [{"hoard": ["blue"]}, {"hoard": ["red"]}]


def test_everyone_collects_in_turn_until_the_next_ring_is_due():
    state = collecting("red red red red red", seats=3)
    order = []
    while state.phase == "collect":
        order.append(state.turn)
        play(state, moves(state)[0])
    assert (order, GAME.to_move(state)) == ([1, 2, 0, 1, 2], [0])


def test_a_shift_goes_to_a_fitting_space_of_any_own_amulet_and_is_never_the_default():
    state = collecting("violet", amulet("rrbx", "red", "red"), amulet("rg"), amulet("gy"))
    assert moves(state) == [
        place("violet", "rrbx", "rainbow"),
        shift("red", "rrbx", "rrbx", space="rainbow"),
        shift("red", "rrbx", "rg"),
    ]


def test_a_shift_within_an_amulet_frees_its_rainbow_and_can_be_undone():
    state = collecting("violet", amulet("rxx", None, "red", "blue"))
    within = shift("red", "rxx", "rxx", from_space="rainbow")
    assert moves(state) == [{"set_aside": "violet"}, within]
    assert GAME.undoable(state, 1, within)
    assert [event["kind"] for event in play(state, within)] == ["shifted"]
    assert child(state)["amulets"]["rxx"]["spaces"] == [
        {"space": "red", "stone": "red", "shifted": True},
        {"space": "rainbow"},
        {"space": "rainbow", "stone": "blue"},
    ]
    assert moves(state) == [place("violet", "rxx", "rainbow")]


def test_no_shift_is_offered_between_like_spaces_of_an_amulet():
    state = collecting("violet", amulet("rrb", "red"), amulet("xxxx", "green"))
    assert [move for move in moves(state) if "shift" in move] == [
        shift("red", "rrb", "xxxx", space="rainbow")
    ]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_only_from_version_2_do_the_rules_and_bots_shift_within_an_amulet(level):
    within = shift("red", "rxx", "rxx", from_space="rainbow")
    for version, best in [(1, {"set_aside": "violet"}), (2, within)]:
        game = GAME.at_version(version)
        state = collecting("violet", amulet("rxx", None, "red", "blue"), lifted=3, game=game)
        assert (within in game.legal_moves(state, 1)) == (version == 2)
        assert game.think(state, 1, level, Random(0)) == best


def test_a_stone_shifts_once_a_turn_and_the_child_still_takes_one():
    state = collecting("violet violet violet", amulet("rb", "red"), amulet("rg"))
    play(state, shift("red", "rb", "rg"))
    assert child(state)["amulets"]["rg"]["spaces"][0] == {
        "space": "red",
        "stone": "red",
        "shifted": True,
    }
    assert (GAME.to_move(state), moves(state)) == ([1], [{"set_aside": "violet"}])
    play(state, {"set_aside": "violet"})
    play(state, {"hoard": ["violet"]})
    assert shift("red", "rg", "rb") in moves(state)


def test_a_shifted_stone_does_not_lock_its_twin():
    state = collecting("violet", amulet("rrb", "red"), amulet("rg", "red"))
    play(state, shift("red", "rg", "rrb"))
    play(state, shift("red", "rrb", "rg"))
    assert moves(state) == [{"set_aside": "violet"}]


def test_a_space_freed_by_a_shift_makes_placing_compulsory():
    state = collecting("red", amulet("rb", "red"), amulet("gxx", None, "blue", "blue"))
    assert moves(state)[0] == {"set_aside": "red"}
    play(state, shift("blue", "gxx", "rb", from_space="rainbow"))
    assert moves(state)[0] == place("red", "gxx", "rainbow")


def test_a_shift_can_complete_an_amulet_whose_successor_is_usable_at_once():
    state = collecting("yellow", amulet("rb", "red"), amulet("bg", "blue"))
    play(state, shift("blue", "bg", "rb"))
    assert (GAME.scores(state), moves(state)) == ([0, 1], [place("yellow", "gyv")])


def test_only_a_shift_that_turns_up_no_card_can_be_undone():
    state = collecting("green", amulet("rb", "red"), amulet("bg", "blue"), amulet("ry"))

    def undoable():
        return [move for move in moves(state) if GAME.undoable(state, 1, move)]

    assert undoable() == [shift("red", "rb", "ry")]
    state.deck = ()
    assert undoable() == [shift("red", "rb", "ry"), shift("blue", "bg", "rb")]


def round_ended(seed=0):
    state = collecting("red", amulet("rb"), amulet("rg"), amulet("ry"), lifted=3)
    state.chest = ("blue",)
    return state, play(state, place("red", "rb"), Random(seed))


def test_after_the_third_ring_unfinished_amulets_go_under_the_deck_and_the_nest_is_rebuilt():
    state, events = round_ended()
    board = GAME.public_view(state)
    assert events[1:] == [
        {"kind": "round_ended", "round": 1, "returned": 3},
        {"kind": "round_began", "round": 2, "fire_breather": 1},
    ]
    assert list(board["players"]["0"]["amulets"]) == ["gyv", "bgy", "rbgy"]
    assert (child(state)["amulets"], board["chest"], board["aside"]) == ({}, (), ())
    assert sum(map(len, board["nest"].values())) == 35
    assert sorted(state.deck[-1]) == ["rb", "rg", "ry"]


def test_returned_amulets_are_shuffled():
    assert len({round_ended(seed)[0].deck[-1] for seed in range(40)}) == 6


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_redeal_remembers_which_amulets_went_under_the_deck(viewer):
    state, _ = round_ended()
    decks = {GAME.redeal(state, viewer, Random(seed)).deck for seed in range(10)}
    assert len(decks) > 1
    for top, bottom in decks:
        assert (set(top), set(bottom)) == ({"bb", "gg", "vv", "yy"}, {"rb", "rg", "ry"})


@pytest.mark.parametrize(
    ("completed", "scores", "winners"),
    [
        ([["rbgyv"], ["rb", "rbg"], []], [4, 3, 0], [0]),
        ([["rr"], ["rrbx"], ["rxx", "xxxx"]], [1, 3, 3], [1, 2]),
    ],
)
def test_most_points_win_and_a_tie_is_shared(completed, scores, winners):
    state = collecting("red", seats=3, lifted=3)
    state.round = 3
    state.players = [Player((), tuple(cards)) for cards in completed]
    play(state, {"set_aside": "red"})
    assert (GAME.scores(state), GAME.result(state).winners) == (scores, winners)
