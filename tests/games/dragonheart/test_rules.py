import json
from collections import Counter

import pytest

from tests.games.dragonheart.positions import FILLER, GAME, pile, play, position, space
from wyrmhall.engine import Random, SetupError


def plays_of(state, picture):
    moves = GAME.legal_moves(state, 0)
    return [(move["values"], move.get("take")) for move in moves if move["play"] == picture]


def test_each_player_has_fifty_cards_worth_81_points_and_holds_five():
    state = GAME.setup(2, {}, Random(1))
    for player in state.players:
        cards = [*player.hand, *player.deck]
        assert (len(player.hand), len(cards), sum(value for _, value in cards)) == (5, 50, 81)
        assert Counter(picture for picture, _ in cards) == {
            "treasure": 7,
            "fire_dragon": 4,
            "petrified_dragon": 5,
            "sorceress": 4,
            "troll": 3,
            "dwarf": 11,
            "knight": 5,
            "huntress": 5,
            "ship": 6,
        }


def test_either_seat_may_start():
    assert {GAME.to_move(GAME.setup(2, {}, Random(seed)))[0] for seed in range(20)} == {0, 1}


@pytest.mark.parametrize(
    ("seats", "options", "cause"), [(3, {}, "takes 2 seats"), (2, {"eggs": 1}, "eggs")]
)
def test_other_seat_counts_and_any_option_are_refused(seats, options, cause):
    with pytest.raises(SetupError, match=cause):
        GAME.resolve_options(seats, options)


def test_any_cards_of_one_picture_may_be_played_and_each_choice_is_listed_once():
    state = position(("treasure", 1), ("treasure", 1), ("treasure", 3))
    listed = [values for values, _ in plays_of(state, "treasure")]
    assert listed == [[1], [3], [1, 1], [1, 3], [1, 1, 3]]


def test_the_default_is_a_single_card_of_the_lowest_value():
    state = position(("dwarf", 2), ("treasure", 1), ("treasure", 4), ("troll", 3))
    assert GAME.legal_moves(state, 0)[0] == {"play": "treasure", "values": [1]}


def test_a_play_may_not_overfill_the_slots():
    state = position(*[("huntress", 1)] * 3, huntress=[2])
    assert plays_of(state, "huntress") == [([1], None), ([1, 1], None)]


def test_a_choice_of_stack_is_listed_for_sorceresses_and_for_the_knight_that_fills_the_slots():
    state = position(("sorceress", 1), ("knight", 1), ("knight", 2))
    assert plays_of(state, "sorceress") == [([1], "treasure"), ([1], "petrified_dragon")]
    assert plays_of(state, "knight") == [
        ([1], None),
        ([2], None),
        ([1, 2], "sorceress"),
        ([1, 2], "troll"),
    ]


def test_a_turn_ends_by_drawing_back_up_to_five_with_the_highest_card_on_top_of_the_stack():
    state = position(("treasure", 1), ("treasure", 3), treasure=[4])
    events = play(state, "treasure", 1, 3)
    assert events == [{"kind": "played", "seat": 0, "picture": "treasure", "values": (1, 3)}]
    assert space(state, "treasure") == {"count": 3, "top": 3}
    assert GAME.public_view(state)["players"]["0"] == {"hand": 5, "deck": 8, "pile": 0}
    assert GAME.to_move(state) == [1]


def test_a_petrified_dragon_takes_nothing():
    state = position(treasure=[4], petrified_dragon=[2])
    play(state, "petrified_dragon", 2)
    assert (pile(state), state.dragon) == ([], None)


@pytest.mark.parametrize(
    ("picture", "take", "source"),
    [
        ("fire_dragon", None, "treasure"),
        ("troll", None, "sorceress"),
        ("sorceress", "treasure", "treasure"),
        ("sorceress", "petrified_dragon", "petrified_dragon"),
    ],
)
def test_a_card_takes_one_whole_stack_and_stays_on_the_board(picture, take, source):
    stacks = {name: [2, 2] for name in ("treasure", "sorceress", "petrified_dragon")}
    state = position((picture, 2), **stacks)
    events = play(state, picture, 2, take=take)
    assert pile(state) == [(source, 2)] * 2
    assert GAME.private_view(state, 0)["score"] == 4
    assert space(state, source) == {"count": 0}
    assert space(state, picture)["top"] == 2
    assert events[1] == {"kind": "collected", "seat": 0, "source": source, "count": 2}


def test_two_sorceresses_still_take_only_one_stack():
    state = position(("sorceress", 1), ("sorceress", 2), treasure=[3], petrified_dragon=[2])
    play(state, "sorceress", 1, 2, take="treasure")
    assert pile(state) == [("treasure", 3)]


def test_only_the_fourth_dwarf_takes_them_all():
    state = position(("dwarf", 3), dwarf=[1, 2])
    state.players[1].hand = (("dwarf", 1),) * 5
    play(state, "dwarf", 3)
    assert (space(state, "dwarf"), pile(state)) == ({"cards": (1, 2, 3)}, [])
    play(state, "dwarf", 1)
    assert (space(state, "dwarf"), GAME.scores(state)) == ({"cards": ()}, [0, 7])


@pytest.mark.parametrize("take", ["sorceress", "troll"])
def test_the_second_knight_takes_a_stack_and_both_go_below_the_ship(take):
    state = position(("knight", 2), knight=[1], sorceress=[1], troll=[1])
    events = play(state, "knight", 2, take=take)
    assert pile(state) == [(take, 1)]
    assert GAME.public_view(state)["below_ship"] == (("knight", 1), ("knight", 2))
    assert events[-1] == {"kind": "boarded", "picture": "knight"}


def test_only_the_third_huntress_takes_the_fire_dragons():
    state = position(("huntress", 1), fill=("huntress", 2), huntress=[1], fire_dragon=[3, 4])
    play(state, "huntress", 1)
    assert GAME.scores(state) == [0, 0]
    play(state, "huntress", 2)
    assert GAME.scores(state) == [0, 7]
    assert state.below_ship == (("huntress", 1), ("huntress", 1), ("huntress", 2))


def test_the_third_ship_takes_all_below_it_and_sails():
    state = position(("ship", 0), ship=[0, 0])
    state.below_ship = (("knight", 2), ("huntress", 1))
    events = play(state, "ship", 0)
    board = GAME.public_view(state)
    assert pile(state) == [("huntress", 1), ("knight", 2)]
    assert (board["below_ship"], board["voyages"], space(state, "ship")) == ((), 1, {"cards": ()})
    assert events[1:] == [
        {"kind": "collected", "seat": 0, "source": "below_ship", "count": 2},
        {"kind": "sailed", "seat": 0, "voyage": 1},
    ]


@pytest.mark.parametrize(
    ("picture", "values", "take"),
    [("knight", [1, 1], "troll"), ("huntress", [1, 1, 1], None), ("ship", [0, 0, 0], None)],
)
def test_full_slots_clear_even_with_nothing_to_take(picture, values, take):
    state = position(*[(picture, value) for value in values])
    events = play(state, picture, *values, take=take)
    assert space(state, picture) == {"cards": ()}
    assert "collected" not in [event["kind"] for event in events]


def test_taking_a_petrified_dragon_wins_the_figure_and_a_sixth_card_at_once():
    state = position(("sorceress", 1), petrified_dragon=[2])
    events = play(state, "sorceress", 1, take="petrified_dragon")
    assert GAME.public_view(state)["dragon"] == 0
    assert len(state.players[0].hand) == 6
    assert (GAME.private_view(state, 0)["score"], GAME.scores(state)) == (2, [5, 0])
    assert events[-1] == {"kind": "dragon_taken", "seat": 0}


def test_naming_an_empty_stack_does_not_move_the_figure():
    state = position(("sorceress", 1), treasure=[4])
    play(state, "sorceress", 1, take="petrified_dragon")
    assert (pile(state), state.dragon) == ([], None)


SIX = tuple(sorted([("dwarf", 1), ("dwarf", 2), ("dwarf", 3), ("ship", 0), ("troll", 1), FILLER]))


def figure_changes_hands(hand=SIX, seed=0):
    state = position(("sorceress", 1), petrified_dragon=[2])
    state.dragon, state.players[1].hand = 1, hand
    state.players[1].deck = [("treasure", value) for value in (1, 2, 3, 4)]
    return state, play(state, "sorceress", 1, take="petrified_dragon", seed=seed)


def test_losing_the_figure_puts_a_random_unnamed_card_on_top_of_the_deck():
    returned = set()
    for seed in range(40):
        state, events = figure_changes_hands(seed=seed)
        loser = state.players[1]
        assert tuple(sorted([*loser.hand, loser.deck[-1]])) == SIX
        assert events[-2:] == [
            {"kind": "dragon_taken", "seat": 0, "loser": 1},
            {"kind": "card_returned", "seat": 1},
        ]
        returned.add(loser.deck[-1])
    assert returned == set(SIX)


def test_a_loser_with_five_cards_keeps_them():
    state, _ = figure_changes_hands(hand=SIX[:5])
    assert state.players[1].hand == SIX[:5]


def test_the_holder_who_takes_more_petrified_dragons_loses_no_card():
    state = position(("sorceress", 1), *[FILLER] * 5, petrified_dragon=[2])
    state.dragon = 0
    events = play(state, "sorceress", 1, take="petrified_dragon")
    assert [event["kind"] for event in events] == ["played", "collected"]


def test_after_the_third_voyage_the_opponent_has_one_turn_in_which_a_fourth_may_sail():
    state = position(fill=("ship", 0))
    state.voyages = 2
    events = play(state, "ship", 0, 0, 0)
    assert events[-1] == {"kind": "last_turn", "seat": 1, "cause": "voyages"}
    assert GAME.public_view(state)["last_turn"] is True
    assert GAME.result(state) is None
    state.below_ship = (("knight", 1), ("knight", 2))
    play(state, "ship", 0, 0, 0)
    assert (state.voyages, GAME.scores(state), GAME.to_move(state)) == (4, [0, 3], [])
    assert "last_turn" not in GAME.public_view(state)


def test_drawing_the_last_card_triggers_the_end_and_nothing_extends_it():
    state = position(fill=("sorceress", 1), petrified_dragon=[2])
    state.dragon = 0
    del state.players[0].deck[2:]
    events = play(state, "sorceress", 1, take="treasure")
    assert events[-1] == {"kind": "last_turn", "seat": 1, "cause": "deck"}
    play(state, "sorceress", 1, take="petrified_dragon")
    assert len(state.players[0].deck) == 1
    assert GAME.result(state).winners == [1]


@pytest.mark.parametrize(
    ("points", "dragon", "winners"),
    [
        ((10, 9), None, [0]),
        ((10, 8), 1, [1]),
        ((10, 6), 1, [0]),
        ((10, 7), 1, [1]),
        ((7, 10), 0, [0]),
        ((10, 10), None, [0, 1]),
    ],
)
def test_the_figure_adds_three_points_and_then_wins_a_tie(points, dragon, winners):
    state = position()
    state.players[0].score, state.players[1].score = points
    state.dragon, state.over = dragon, True
    assert GAME.result(state).winners == winners


def test_the_views_have_exactly_the_documented_form():
    state = position(("troll", 2), ("ship", 0), sorceress=[1, 2], treasure=[4, 3], dwarf=[1, 2])
    play(state, "troll", 2)
    board, private = json.loads(json.dumps([GAME.public_view(state), GAME.private_view(state, 0)]))
    assert board == {
        "spaces": {
            "treasure": {"count": 2, "top": 3},
            "fire_dragon": {"count": 0},
            "petrified_dragon": {"count": 0},
            "sorceress": {"count": 0},
            "troll": {"count": 1, "top": 2},
            "dwarf": {"cards": [1, 2]},
            "knight": {"cards": []},
            "huntress": {"cards": []},
            "ship": {"cards": []},
        },
        "below_ship": [],
        "voyages": 0,
        "players": {
            "0": {"hand": 5, "deck": 9, "pile": 2},
            "1": {"hand": 5, "deck": 10, "pile": 0},
        },
    }
    assert private == {
        "hand": [*[["petrified_dragon", 2]] * 4, ["ship", 0]],
        "pile": [["sorceress", 1], ["sorceress", 2]],
        "score": 3,
    }


def test_no_move_can_be_undone():
    state = GAME.setup(2, {}, Random(1))
    assert not any(GAME.undoable(state, state.turn, m) for m in GAME.legal_moves(state, state.turn))


def test_a_redeal_keeps_what_was_played_face_up_and_the_viewers_hand():
    state = GAME.setup(2, {}, Random(1))
    for _ in range(30):
        GAME.apply(state, state.turn, GAME.legal_moves(state, state.turn)[-1], Random(1))
    other = GAME.redeal(state, 0, Random(2))
    assert other.spaces == state.spaces
    assert pile(other, 1) == pile(state, 1) != []
    assert other.players[0].hand == state.players[0].hand
    assert other.players[0].deck != state.players[0].deck
    assert other.players[1].hand != state.players[1].hand


def test_only_its_owner_knows_a_returned_card_and_only_until_drawing_it():
    state, _ = figure_changes_hands()

    def tops(viewer):
        return {GAME.redeal(state, viewer, Random(n)).players[1].deck[-1] for n in range(20)}

    assert tops(1) == {state.players[1].deck[-1]}
    assert len(tops(0)) > 1
    assert len(tops(None)) > 1
    play(state, *state.players[1].hand[0])
    assert len(tops(1)) > 1
