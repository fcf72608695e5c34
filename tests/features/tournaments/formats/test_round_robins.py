from itertools import groupby

import pytest

from tests.features.tournaments.formats.events import Event, by_seed, tables
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import ABSENT


@pytest.mark.parametrize("count", [2, 3, 6, 9, 30])
def test_everyone_meets_once_in_turns_of_seat_and_the_best_seeds_meet_last(count):
    event = Event("league", count).play(by_seed)
    assert [line.points for line in event.lines.values()] == list(range(count))[::-1]
    assert [1, 2] in tables(game for game in event.field.games if game.round == event.planned)
    for seats in map(event.seats_of, event.entrants):
        assert max(len(list(run)) for _, run in groupby(seats)) <= 2


def test_twice_the_rounds_play_each_pairing_both_ways():
    event = Event("league", 4, rounds=6).play(by_seed)
    assert len({game.sides for game in event.games.values()}) == 12


def test_a_withdrawal_leaves_the_schedule_as_it_was():
    event = Event("league", 4)
    event.change(4, state="withdrawn")
    event.play(by_seed)
    assert tables(event.field.games) == tables(Event("league", 4).play(by_seed).field.games)
    assert {g.places[g.sides.index(4)] for g in event.field.games if 4 in g.sides} == {ABSENT}


@pytest.mark.parametrize(("count", "size", "rounds"), [(9, 3, 4), (16, 4, 5)])
def test_with_many_seats_everyone_meets_once_where_the_numbers_allow(count, size, rounds):
    event = Event("league", count, (size,)).play(by_seed)
    assert event.planned == rounds
    assert set(event.meetings().values()) == {1}


def test_clans_meet_board_against_board_and_a_missing_board_is_a_walkover():
    event = Event("clan_match", 7, clans=("red", "blue"), boards=4).play(by_seed)
    assert [game.sides for game in event.field.games] == [(2, 1), (3, 4), (6, 5), (7,)]
    assert [(c.clan, c.points) for c in formats.clan_standings(event.field)] == [
        ("red", 4),
        ("blue", 0),
    ]


def test_those_outside_a_line_up_do_not_play():
    event = Event("clan_match", 6, clans=("red", "blue", "green"), boards=2)
    for number in (3, 6):
        event.change(number, lineup=0)
    assert formats.planned_rounds(event.field) == 1
    assert tables(event.pair()) == [[1, 2], [4, 5]]


def test_two_clans_share_tables_of_four_two_boards_at_a_time():
    event = Event("clan_match", 8, (4,), clans=("red", "blue"), boards=4)
    assert [game.sides for game in event.pair()] == [(1, 2, 3, 4), (6, 7, 8, 5)]
