from tests.features.tournaments.formats.events import Event, by_seed, tables
from wyrmhall.features.tournaments.formats import pair_arena
from wyrmhall.features.tournaments.model import ABSENT


def after_a_game_each(count, sizes=(2,), **rules):
    event = Event("arena", count, sizes, **rules)
    event.finish(event.add(pair_arena(event.field, event.active)), by_seed)
    return event


def test_opponents_are_near_in_the_standings_and_boards_are_numbered_on():
    games = pair_arena(after_a_game_each(4).field, [4, 3, 2, 1])
    assert tables(games) == [[1, 3], [2, 4]]
    assert [game.key for game in games] == [(1, 3, 1), (1, 4, 1)]


def test_whoever_has_waited_longest_is_never_left_over():
    assert tables(pair_arena(Event("arena", 9).field, [9, 1, 2])) == [[2, 9]]


def test_a_rematch_is_only_for_two_who_have_nobody_else_and_will_not_wait():
    event = after_a_game_each(4)
    assert tables(pair_arena(event.field, [1, 2, 3])) == [[1, 3]]
    assert pair_arena(event.field, [1, 2], patient=[2]) == []
    [rematch] = pair_arena(event.field, [1, 2])
    assert rematch.sides == event.field.games[0].sides[::-1]


def test_a_pair_is_split_to_spare_two_others_a_rematch():
    event = Event("arena", 4)
    event.played((3, 4))
    event.score(event.field.games[0], {3: ABSENT, 4: ABSENT})
    assert [3, 4] not in tables(games := pair_arena(event.field, [1, 2, 3, 4]))
    assert len(games) == 2


def test_the_patient_wait_for_a_full_table():
    field = Event("arena", 7, (4, 3)).field
    assert tables(pair_arena(field, [1, 2, 3])) == [[1, 2, 3]]
    assert pair_arena(field, [1, 2, 3], patient=[3]) == []


def test_clanmates_wait_sooner_than_play_each_other():
    field = Event("arena", 6, clans=("red", "blue")).field
    assert tables(pair_arena(field, [1, 3, 5, 2])) == [[1, 2]]


def test_tables_of_many_seats_mix_the_clans():
    event = Event("arena", 8, (4,), clans=("red", "blue"))
    for number in event.entrants:
        event.change(number, clan="red" if number <= 4 else "blue")
    games = pair_arena(event.field, event.active)
    assert [sum(side <= 4 for side in game.sides) for game in games] == [2, 2]
