import pytest

from tests.features.tournaments.formats.events import Event, by_seed, drawn
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import ABSENT, Entrant, Field, Game, Rules


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2), [1, 0]),
        ((1, 1), [0.5, 0.5]),
        ((ABSENT, 1), [0, 1]),
        ((ABSENT, ABSENT), [0, 0]),
        ((3, 1, 2), [0, 1, 0.5]),
        ((1, 2, 3, 4), [1, 0.6667, 0.3333, 0]),
        ((1, 2, 2, 4), [1, 0.5, 0.5, 0]),
        ((1, 2, ABSENT, ABSENT), [1, 0.6667, 0, 0]),
    ],
)
def test_a_game_is_worth_the_share_of_opponents_beaten(places, points):
    game = Game(1, 1, 1, tuple(range(1, len(places) + 1)), places)
    assert formats.points_of(Rules("swiss", (4, 3, 2)), game) == points


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        (Rules("swiss", (2,)), 1),
        (Rules("swiss", (4,)), 0.5),
        (Rules("league", (2,)), 0),
        (Rules("league", (2,), rounds=2), 0.5),
        (Rules("clan_match", (2,)), 1),
    ],
)
def test_what_a_bye_is_worth(rules, points):
    assert formats.points_of(rules, Game(1, 1, 1, (1,), (1,))) == [points]


def test_swiss_tiebreaks_count_a_bye_as_an_opponent_with_ones_own_points():
    event = Event("swiss", 5)
    event.played((1, 3), (2, 4), (5,))
    event.played((1, 2), (3, 5), (4,))
    assert formats.tiebreak_names(event.rules) == ["Opponents' points", "Quality of wins", "Wins"]
    assert [(n, line.rank, line.points, line.tiebreaks) for n, line in event.lines.items()] == [
        (1, 1, 2, (2, 2, 2)),
        (2, 2, 1, (3, 1, 1)),
        (3, 2, 1, (3, 1, 1)),
        (4, 4, 1, (2, 0, 0)),
        (5, 4, 1, (2, 0, 0)),
    ]


def test_three_thirds_are_level_with_one_point():
    event = Event("arena", 5, (4,))
    for _ in range(3):
        event.played((1, 2, 3, 4))
    event.played((5, 1, 2, 4))
    assert event.lines[3].points == event.lines[5].points == 1


def test_a_league_puts_the_winner_of_their_game_first_of_two_who_are_level():
    event = Event("league", 4)
    event.played((2, 1), (3, 4))
    event.played((1, 3), (4, 2))
    event.played((1, 4), (2, 3))
    assert list(event.lines) == [2, 1, 3, 4]


def test_losing_more_arena_games_gains_nothing():
    event = Event("arena", 3)
    event.played((1, 2))
    event.played((2, 3))
    before = event.lines[1]
    for _ in range(5):
        event.played((2, 1))
    assert (event.lines[1].points, event.lines[1].tiebreaks) == (before.points, before.tiebreaks)


@pytest.mark.parametrize("format", ["swiss", "arena", "knockout", "league", "clan_match"])
def test_before_the_start_the_order_is_by_rating(format):
    entrants = Entrant(1, 1400), Entrant(2, 1900, "withdrawn"), Entrant(3, 1600)
    lines = formats.standings(Field(Rules(format, (2,)), entrants))
    assert [(line.entrant, line.rank) for line in lines] == [(3, 1), (1, 2), (2, 3)]


@pytest.mark.parametrize("format", ["swiss", "knockout", "league"])
def test_a_winner_who_is_removed_ranks_last(format):
    event = Event(format, 4).play(by_seed)
    event.change(1, state="removed")
    assert list(event.lines) == [2, 3, 4, 1]


def test_lines_that_nothing_separates_share_a_rank():
    assert {line.rank for line in Event("league", 4).play(drawn).lines.values()} == {1}


def test_only_a_clans_best_scores_count_in_an_arena():
    event = Event("arena", 6, clans=("red", "blue"), best_scores=2)
    event.played((1, 2), (3, 4), (5, 6))
    for _ in range(3):
        event.played((4, 1))
    assert [(c.clan, c.rank, c.points, c.counted) for c in formats.clan_standings(event.field)] == [
        ("blue", 1, 3, (4, 2)),
        ("red", 2, 2, (1, 3)),
    ]
