from collections import Counter
from itertools import combinations

import pytest

from tests.games.dragons_breath.positions import GAME, moves, play, start
from wyrmhall.engine import Random, SetupError
from wyrmhall.games.dragons_breath.components import CARDS

COLOURS = ["red", "blue", "green", "yellow", "violet"]


class Scripted(Random):
    """Answers chances from a list and then with no, and notes the odds that it was asked."""

    def __init__(self, *answers):
        super().__init__(0)
        self.answers, self.asked = list(answers), []

    def chance(self, percent):
        self.asked.append(percent)
        return bool(self.answers and self.answers.pop(0))


def test_the_48_amulets_follow_their_patterns():
    cycle = list(zip(COLOURS, COLOURS[1:] + COLOURS[:1], strict=True))
    any_ = "rainbow"
    expected = [(n - 1, spaces) for n in (2, 3, 4, 5) for spaces in combinations(COLOURS, n)]
    for a, b in cycle:
        expected += [(1, (a, a)), (1, (a, any_, any_)), (2, (a, a, b)), (3, (a, a, b, any_))]
    expected += [(2, (any_,) * 4)] * 2
    assert len(CARDS) == 48
    assert Counter(CARDS.values()) == Counter(expected)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_round_starts_with_a_full_nest_and_three_amulets_for_each_child(seats):
    board = GAME.public_view(start(seats))
    assert [len(board["nest"][layer]) for layer in "123"] == [11, 12, 12]
    stones = Counter(stone for layer in board["nest"].values() for stone in layer.values())
    assert stones == dict.fromkeys(COLOURS, 7)
    for seat, player in board["players"].items():
        assert len(player["amulets"]) == (0 if int(seat) == board["fire_breather"] else 3)
    assert board["deck"] == 48 - 3 * (seats - 1)
    assert (board["phase"], board["turn"]) == ("lift", board["fire_breather"])


def test_anyone_may_be_the_first_fire_breather():
    assert {start(4, seed).fire_breather for seed in range(30)} == {0, 1, 2, 3}


def test_the_default_lift_is_gentle():
    assert moves(start()) == [{"lift": "gently"}, {"lift": "briskly"}]


@pytest.mark.parametrize(
    ("manner", "stone", "eggs"), [("gently", 50, [15, 30, 45]), ("briskly", 60, [5, 10, 15])]
)
def test_each_ring_exposes_a_layer_and_has_its_odds(manner, stone, eggs):
    state = start()
    for exposed, egg in zip([11, 23, 35], eggs, strict=True):
        assert GAME.public_view(state)["odds"][manner] == {"stone": stone, "egg": egg, "knock": 25}
        random = Scripted()
        play(state, {"lift": manner}, random)
        assert random.asked == [stone] * exposed + [egg]


def test_when_nothing_falls_collecting_is_skipped():
    state = start()
    play(state, {"lift": "gently"}, Scripted())
    assert (state.phase, GAME.to_move(state), state.lifted) == ("lift", [state.fire_breather], 1)


def test_fallen_stones_leave_their_places_and_the_child_on_the_left_collects_first():
    state = start(3)
    top = GAME.public_view(state)["nest"]["1"]
    (event,) = play(state, {"lift": "gently"}, Scripted(True, False, True))
    board = GAME.public_view(state)
    assert board["fallen"] == event["stones"] == tuple(sorted([top["0"], top["2"]]))
    assert board["nest"]["1"] == {at: stone for at, stone in top.items() if at not in ("0", "2")}
    assert (board["phase"], board["turn"]) == ("collect", (state.fire_breather + 1) % 3)


def test_a_falling_egg_may_knock_down_each_exposed_stone_still_up():
    state = start()
    top = state.nest[0]
    random = Scripted(True, *[False] * 10, True, True)
    (event,) = play(state, {"lift": "gently"}, random)
    assert random.asked == [50] * 11 + [15] + [25] * 10
    assert (event["stones"], event["egg_fell"], event["knocked"]) == ((top[0],), True, (top[1],))
    assert state.fallen == tuple(sorted(top[:2]))


@pytest.mark.parametrize("again", [True, False])
def test_the_egg_can_fall_again_and_counts_as_fallen_until_the_round_ends(again):
    state = start()
    play(state, {"lift": "gently"}, Scripted(*[False] * 11, True))
    (event,) = play(state, {"lift": "gently"}, Scripted(*[False] * 23, again))
    assert (event["egg_fell"], state.egg_fell) == (again, True)
    play(state, {"lift": "gently"}, Scripted())
    assert (state.round, state.egg_fell) == (2, False)


@pytest.mark.parametrize(
    ("seats", "options", "each"),
    [(2, {}, 2), (2, {"rounds_each": 1}, 1), (3, {}, 1), (4, {"rounds_each": 1}, 1)],
)
def test_the_fire_passes_to_the_left_until_everyone_has_had_their_rounds(seats, options, each):
    state = start(seats, **options)
    first, lifters = state.fire_breather, []
    while GAME.result(state) is None:
        lifters.append(state.turn)
        play(state, {"lift": "gently"}, Scripted())
    assert lifters == [(first + n) % seats for n in range(seats * each) for _ in range(3)]
    assert GAME.to_move(state) == []


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (5, {}, "takes 2, 3, 4 seats"),
        (3, {"rounds_each": 2}, "must be 1 with 3 seats"),
        (2, {"rounds_each": 0}, "1 to 2"),
        (2, {"rounds_each": 3}, "1 to 2"),
        (2, {"rounds_each": "two"}, "1 to 2"),
        (2, {"rings": 4}, "unknown field `rings`"),
    ],
)
def test_bad_options_are_refused_with_what_is_allowed(seats, options, cause):
    with pytest.raises(SetupError, match=cause):
        GAME.resolve_options(seats, options)
