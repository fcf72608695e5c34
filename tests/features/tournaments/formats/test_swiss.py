import subprocess
import sys
from itertools import groupby

import pytest

from tests.features.tournaments.formats.events import Event, by_seed, drawn, pairs_at, tables
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.formats.grouping import table_sizes
from wyrmhall.features.tournaments.model import ABSENT


def test_the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye():
    games = Event("swiss", 7).pair()
    assert [game.sides for game in games] == [(1, 4), (5, 2), (3, 6), (7,)]
    assert [game.places for game in games] == [None, None, None, (1,)]


def test_winners_meet_winners():
    event = Event("swiss", 8)
    event.finish(event.pair(), by_seed)
    assert [max(table) <= 4 for table in tables(event.pair())] == [True, True, False, False]


def test_two_players_play_every_round_and_take_turns_to_go_first():
    assert Event("swiss", 2, rounds=4).play(by_seed).seats_of(1) == [0, 1, 0, 1]


@pytest.mark.parametrize("count", [5, 6, 7, 8, 10])
def test_a_swiss_as_long_as_a_round_robin_never_pairs_itself_into_a_repeat(count):
    for seed in range(6):
        event = Event("swiss", count, rounds=count - 1 + count % 2, seed=seed)
        assert set(event.play(event.by_chance).meetings().values()) == {1}


def test_a_far_opponent_is_found_when_all_the_near_ones_have_been_met():
    event = Event("swiss", 100, rounds=99)
    for other in range(2, 100):
        event.played((1, other))
    assert [1, 100] in tables(event.pair())


@pytest.mark.parametrize("count", [20, 61, 200])
def test_nobody_has_one_seat_three_times_running_or_three_more_than_the_other(count):
    event = Event("swiss", count, rounds=9)
    event.play(event.by_chance)
    for seats in map(event.seats_of, event.entrants):
        assert abs(seats.count(0) - seats.count(1)) <= 2
        assert max(len(list(run)) for _, run in groupby(seats)) <= 2


def test_the_same_field_is_always_paired_the_same_way():
    first, second = (Event("swiss", 90, rounds=4).play(drawn) for _ in range(2))
    assert first.games == second.games


@pytest.mark.parametrize("sizes", [(2,), (4,)])
def test_neither_a_no_show_who_is_back_nor_a_late_entrant_gets_the_bye(sizes):
    event = Event("swiss", 8, sizes, rounds=4)
    event.finish(event.pair(), lambda sides: by_seed(sides) | {8: ABSENT})
    late = event.enter()
    assert event.pair()[-1].sides not in [(8,), (late,)]
    assert event.lines[late].points == event.lines[8].points == 0


@pytest.mark.parametrize(
    ("count", "sizes", "expected"),
    [
        (8, (4, 3), [4, 4]),
        (9, (4, 3), [3, 3, 3]),
        (5, (4, 3), [4]),
        (6, (4, 3, 2), [3, 3]),
        (9, (4, 3, 5), [5, 4]),
        (11, (6, 4), [6, 4]),
        (2, (4, 3), []),
    ],
)
def test_tables_seat_as_many_as_they_can_near_the_preferred_size(count, sizes, expected):
    assert table_sizes(count, sizes) == expected


@pytest.mark.parametrize(("count", "rounds"), [(16, 3), (16, 5), (20, 4), (30, 4), (60, 7)])
def test_tables_of_four_have_no_repeats_and_share_out_the_first_seat(count, rounds):
    event = Event("swiss", count, (4, 3), rounds=rounds)
    event.play(event.by_chance)
    assert set(event.meetings().values()) == {1}
    assert max(event.seats_of(each).count(0) for each in event.entrants) <= rounds // 4 + 2


@pytest.mark.parametrize("count", [9, 12])
@pytest.mark.parametrize("seed", range(3))
def test_a_small_field_at_tables_of_three_plays_four_rounds_without_a_repeat(count, seed):
    event = Event("swiss", count, (3, 2), rounds=4, seed=seed)
    assert set(event.play(event.by_chance).meetings().values()) == {1}


def test_the_winners_of_tables_share_the_next_top_table():
    event = Event("swiss", 16, (4,))
    event.finish(event.pair(), by_seed)
    assert pairs_at(event.pair()[0]) == [(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)]


def test_it_ends_when_too_few_are_left_for_a_table():
    event = Event("swiss", 3, (4, 3), rounds=3)
    event.finish(event.pair(), by_seed)
    event.change(3, state="withdrawn")
    assert formats.pair_round(event.field, 2) == []


def test_a_node_that_only_scores_does_not_load_the_matching_library():
    code = "import sys, wyrmhall.features.tournaments.formats; sys.exit('rustworkx' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
