from tests.features.tournaments.formats.events import Event, by_seed, drawn, tables
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import ABSENT


def go_on(event):
    return event.add(formats.continue_series(event.field))


def test_the_best_seeds_have_the_byes_and_meet_last():
    event = Event("knockout", 6).play(by_seed)
    assert tables(event.field.games) == [[1], [4, 5], [2], [3, 6], [1, 4], [2, 3], [1, 2]]
    assert [line.points for line in event.lines.values()] == [3, 2, 1, 1, 0, 0]


def test_a_series_alternates_the_first_move_and_stops_once_it_is_won():
    assert Event("knockout", 2, best_of=5).play(by_seed).seats_of(1) == [0, 1, 0]


def test_a_level_series_has_two_more_games_and_then_goes_to_the_better_seed():
    event = Event("knockout", 2, best_of=3).play(drawn)
    assert len(event.games) == 5
    assert [(n, line.out) for n, line in event.lines.items()] == [(1, False), (2, True)]


def test_the_first_extra_game_that_is_won_decides():
    event = Event("knockout", 2)
    event.finish(event.pair(), drawn)
    event.finish(go_on(event), lambda _: {2: 1, 1: 2})
    assert go_on(event) == []
    assert list(event.lines) == [2, 1]


def test_withdrawing_while_ahead_loses_the_series():
    event = Event("knockout", 2, best_of=5)
    event.finish(event.pair(), by_seed)
    event.change(1, state="withdrawn")
    assert [(game.sides, game.places) for game in go_on(event)] == [((2, 1), (1, ABSENT))]
    event.change(1, state="active")
    assert go_on(event) == []
    assert list(event.lines) == [2, 1]


def test_when_neither_side_comes_their_next_opponent_has_a_bye():
    event = Event("knockout", 4)
    event.finish(event.pair(), lambda sides: by_seed(sides) | {1: ABSENT, 4: ABSENT})
    assert [(game.sides, game.places) for game in event.pair()] == [((2,), (1,))]
    assert list(event.lines) == [2, 3, 1, 4]


def test_third_place_goes_to_the_closer_semi_final():
    event = Event("knockout", 4, best_of=3)
    event.finish(event.pair(), lambda sides: by_seed(sides) | {4: 1, 1: 2})
    while games := go_on(event):
        event.finish(games, by_seed)
    assert list(event.play(by_seed).lines) == [1, 2, 4, 3]


def test_a_correction_reopens_a_series_until_the_next_round_is_paired():
    event = Event("knockout", 4, best_of=3)
    event.finish(first := event.pair(), by_seed)
    event.finish(go_on(event), by_seed)
    assert event.lines[4].out
    event.change(4, state="out")
    event.score(first[0], {4: 1, 1: 2})
    assert not event.lines[4].out
    event.finish(go_on(event), lambda _: {4: 1, 1: 2})
    assert tables(event.pair()) == [[2, 4]]
    event.score(first[0], {1: 1, 4: 2})
    assert event.lines[1].out
    assert not event.lines[4].out


def test_many_seats_are_dealt_back_and_forth_and_the_better_half_goes_on():
    event = Event("knockout", 8, (4, 3)).play(by_seed)
    assert tables(event.field.games) == [[1, 4, 5, 8], [2, 3, 6, 7], [1, 2, 3, 4]]
    assert list(event.lines) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_the_best_loser_fills_a_final_table_that_would_be_short():
    event = Event("knockout", 5, (4,)).play(by_seed)
    assert tables(event.field.games) == [[2, 3, 4, 5], [1], [1, 2, 3, 4]]


def test_withdrawing_before_the_first_table_ranks_below_losing_there():
    event = Event("knockout", 8, (4, 3))
    event.change(1, state="withdrawn")
    assert list(event.play(by_seed).lines)[-1] == 1


def test_a_final_that_a_withdrawal_leaves_at_no_allowed_size_seats_the_best_seeds():
    event = Event("knockout", 6, (6, 4))
    event.change(2, state="withdrawn")
    assert tables(event.play(by_seed).field.games) == [[1, 3, 4, 5]]
    assert list(event.lines)[:4] == [1, 3, 4, 5]
