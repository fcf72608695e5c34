"""What a match does to its players' ratings, for any seats, teams, ties and leavers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from wyrmhall.features.ratings.fairness import judge, pair
from wyrmhall.features.ratings.skill import NEWCOMER, Skill
from wyrmhall.tables.events import Player

SKILLS = st.builds(Skill, st.floats(0, 50), st.floats(1, NEWCOMER.sigma), st.integers(0, 10))
examples = settings(max_examples=150, deadline=None, derandomize=True)


@st.composite
def matches(draw, moves=(0, 1, 2, 3, 50, 50, 50)):
    """The players, their skills, and how often they have met."""
    players = []
    for team in range(draw(st.integers(2, 5))):
        rank = draw(st.integers(1, 3))
        for _ in range(draw(st.integers(1, 3))):
            left, made = draw(st.booleans()), draw(st.sampled_from(moves))
            players.append(Player(f"u{len(players)}", team, rank, resigned=left, moves=made))
    meetings = {pair("u0", each.user): draw(st.integers(0, 9)) for each in players[1:]}
    return players, {each.user: draw(SKILLS) for each in players}, meetings


def outcomes(players, skills=None, meetings=None, owners=None):
    """Each player's rating change, or the reason for none."""
    skills = {each.user: NEWCOMER for each in players} | (skills or {})
    verdicts, _ = judge(players, skills, owners or {}, meetings or {})
    return [
        verdict.rating - skills[user].rating if isinstance(verdict, Skill) else verdict
        for user, verdict in verdicts.items()
    ]


def table(ranks, teams=None, left="", **moves):
    """Players a, b, c and so on, who have made 20 moves unless it is said otherwise."""
    seats = zip("abcdefgh", teams or range(len(ranks)), ranks, strict=False)
    return [
        Player(user, team, rank, resigned=user in left, moves=moves.get(user, 20))
        for user, team, rank in seats
    ]


@examples
@given(matches())
def test_no_leaver_or_last_side_gains_and_no_winner_loses(match):
    players, *_ = match
    ranks = {player.rank for player in players}
    for player, change in zip(players, outcomes(*match), strict=True):
        if isinstance(change, str):
            continue
        if player.resigned or player.rank == max(ranks) > min(ranks):
            assert change <= 0
        elif player.rank == min(ranks) < max(ranks):
            assert change >= 0


@examples
@given(matches(moves=[50]))
def test_a_teammates_leaving_neither_pays_nor_costs_anyone_else(match):
    players, *rest = match
    all_stayed = outcomes([replace(each, resigned=False) for each in players], *rest)
    for player, change, usual in zip(players, outcomes(*match), all_stayed, strict=True):
        assert player.resigned or change == usual


@examples
@given(matches(), st.randoms())
def test_the_order_of_the_seats_does_not_matter(match, random):
    players, *rest = match
    shuffled = random.sample(players, len(players))
    by_user = dict(zip((each.user for each in shuffled), outcomes(shuffled, *rest), strict=True))
    assert outcomes(*match) == [by_user[each.user] for each in players]


HYDRA = [0, 0, 1, 1]
SHORT = "too_short"


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (table([1, 2]), [158, -158]),
        (table([1, 1]), [0, 0]),
        (table([2, 1, 4, 3]), [53, 158, -158, -53]),
        (table([1, 2, 2]), [158, -79, -79]),
        (table([1, 1, 3]), [79, 79, -158]),
        (table([1, 2, 3], left="b"), [158, 0, -158]),
        (table([1, 2, 3], left="bc"), [158, 0, -158]),
        (table([1, 2, 3, 4], left="b"), [158, 0, -53, -158]),
        (table([2, 2, 1, 1], HYDRA), [-118, -118, 118, 118]),
        (table([4, 3, 1, 1], HYDRA, left="a"), [-118, -118, 118, 118]),
        (table([4, 1, 2, 2], HYDRA, left="a"), [-118, 118, -118, -118]),
        (table([1, 2], left="b", a=0, b=0), [SHORT, SHORT]),
        (table([1, 2], left="b", b=2), [SHORT, SHORT]),
        (table([1, 2], left="b", a=0), [SHORT, SHORT]),
        (table([1, 2], left="b", a=1, b=3), [158, -158]),
        (table([1, 2], a=1, b=1), [158, -158]),
        (table([1, 2], left="b", a=-1, b=-1), [158, -158]),
        (table([1, 2, 3], left="c", c=0), [158, -158, SHORT]),
        (table([1, 2, 3], left="bc", a=0), [SHORT] * 3),
        (table([4, 3, 1, 1], HYDRA, left="a", a=0), [SHORT, "short_handed", 118, 118]),
        (table([1, 1], [0, 0]), ["no_places"] * 2),
        (table([1, 0]), ["no_places"] * 2),
    ],
)
def test_what_a_match_gives_newcomers(players, expected):
    assert outcomes(players) == expected


def test_a_draw_moves_the_two_ratings_closer():
    stronger, weaker = outcomes(table([1, 1]), {"a": Skill(29, 5, 20)})
    assert stronger < 0 < weaker


@pytest.mark.parametrize("owners", [{"b": "a"}, {"d": "a"}, {"b": "z", "d": "z"}], ids=str)
@pytest.mark.parametrize("teams", [None, HYDRA])
def test_nobody_is_rated_where_two_seats_have_one_owner(owners, teams):
    assert outcomes(table([1, 1, 3, 3], teams), owners=owners) == ["same_owner"] * 4


def test_bots_of_different_owners_are_rated():
    assert outcomes(table([1, 2]), owners={"a": "y", "b": "z"}) == [158, -158]


def test_at_a_larger_table_only_the_repeated_opponent_is_damped():
    assert outcomes(table([1, 2, 2]), meetings={("a", "b"): 8}) == [79, "repeated", -79]


@pytest.mark.parametrize("ranks", [[1, 2], [2, 1]])
def test_a_strong_player_has_nothing_at_stake_against_a_newcomer(ranks):
    strong = {"a": Skill(30, 5, 20)}
    own, newcomers = outcomes(table(ranks), strong)
    assert (own, abs(newcomers) > 100) == ("new_opponent", True)
    assert abs(outcomes(table(ranks), strong | {"b": Skill(25, 7, 5)})[0]) > 40
