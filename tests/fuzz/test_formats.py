"""Every tournament format keeps its promises, whoever comes, goes and wins."""

from hypothesis import example, given
from hypothesis import strategies as st

from tests.features.tournaments.formats import promises
from tests.features.tournaments.formats.events import DUEL, Event
from tests.fuzz.kit import effort
from wyrmhall.features.tournaments.formats import MAX_LEAGUE_ENTRANTS

seeds = st.integers(0, 2**32)
churns = st.sampled_from([0, 0.03, 0.2])
counts = st.integers(2, 14) | st.integers(2, 200)
many_seats = st.lists(st.integers(2, 6), min_size=1, unique=True).map(tuple)
sizes = st.just(DUEL) | many_seats
clans = st.integers(2, 16).map(lambda count: tuple("abcdefghijklmnop"[:count]))


@effort(30)
@given(counts, st.none() | st.integers(1, 14), churns, seeds)
@example(2, 5, 0, 0)
@example(200, 9, 0.03, 0)
def test_a_swiss_of_pairs(count, rounds, churn, seed):
    promises.swiss(Event("swiss", count, rounds=rounds, seed=seed), churn)


@effort(8)
@given(counts, many_seats, churns, seeds)
def test_a_swiss_of_many_seats(count, sizes, churn, seed):
    promises.swiss(Event("swiss", count, sizes, seed=seed), churn)


@effort(25)
@given(counts, sizes, st.just(()) | clans, churns, seeds)
def test_an_arena(count, sizes, clans, churn, seed):
    promises.arena(Event("arena", count, sizes, clans=clans, seed=seed), churn)


@effort(30)
@given(counts, sizes, st.integers(1, 4), churns, seeds)
def test_a_knockout(count, sizes, best_of, churn, seed):
    promises.knockout(Event("knockout", count, sizes, best_of=best_of, seed=seed), churn)


@effort(10)
@given(st.integers(2, MAX_LEAGUE_ENTRANTS), sizes, churns, seeds)
def test_a_league(count, sizes, churn, seed):
    promises.league(Event("league", count, sizes, seed=seed), churn)


@effort(10)
@given(counts, sizes, clans, churns, seeds)
def test_a_clan_match(count, sizes, clans, churn, seed):
    promises.clan_match(Event("clan_match", count, sizes, clans=clans, seed=seed), churn)
