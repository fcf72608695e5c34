from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from wyrmhall.features.matchmaking import lineup, pairing
from wyrmhall.features.matchmaking.tickets import Ticket


def ticket(name, rating=1500, since=0, seats=2, options=None, bot=False, **fields):
    user = {"id": name, "name": name} | ({"bot_account": True} if bot else {})
    return Ticket(name, user, "game", seats, options or {}, rating, since, **fields)


def paired(tickets, now=0):
    groups = [group for queue in pairing.queues(tickets) for group in pairing.groups(queue, now)]
    return ["".join(sorted(each.id for each in group)) for group in groups]


def test_the_longest_wait_takes_the_nearest_rating():
    tickets = [ticket("a", 1500), ticket("b", 1600, 1), ticket("c", 1490, 2)]
    assert paired(tickets, 2) == ["ac"]


def test_the_window_widens_with_waiting():
    tickets = [ticket("a", 1500), ticket("b", 1900)]
    assert paired(tickets, 9_000) == []
    assert paired(tickets, 10_000) == ["ab"]


def test_each_seat_count_and_options_have_their_own_queue():
    assert paired([ticket("a"), ticket("b", seats=3), ticket("c", options={"rounds": 1})]) == []


def test_bot_accounts_meet_only_people_who_opt_in_and_each_other():
    assert paired([ticket("a"), ticket("b", bot=True)]) == []
    assert paired([ticket("a", allow_bots=True), ticket("b", bot=True)]) == ["ab"]
    assert paired([ticket("a", bot=True), ticket("b", bot=True)]) == ["ab"]


def test_bots_fill_a_table_only_for_those_who_asked_and_have_waited():
    tickets = [ticket("a", seats=4, fill_after_ms=500), ticket("b", seats=4)]
    tickets.append(ticket("c", seats=4, fill_after_ms=100, since=400))
    assert paired(tickets, 499) == []
    assert paired(tickets, 500) == ["ac"]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 50)), max_size=30), st.integers(2, 6)
)
def test_after_a_long_wait_all_but_a_remainder_sit_at_one_full_table(players, seats):
    queue = pairing.queues(ticket(str(i), *each, seats=seats) for i, each in enumerate(players))
    groups = [group for each in queue for group in pairing.groups(each, 1_000_000)]
    assert {len(group) for group in groups} <= {seats}
    assert len({each.id for group in groups for each in group}) == len(players) // seats * seats


def parties(sizes, seats, format):
    return [
        replace(
            ticket(str(number), seats=seats, options={"format": format}),
            game="hero-realms",
            companions=tuple({"id": f"{number}.{n}", "name": ""} for n in range(1, size)),
        )
        for number, size in enumerate(sizes)
    ]


@pytest.mark.parametrize(
    ("format", "seats", "largest"), [("hydra", 4, 2), ("emperor", 6, 3), ("free-for-all", 6, 3)]
)
def test_parties_fill_a_table_whenever_some_of_them_can(format, seats, largest):
    for sizes in product(range(1, largest + 1), repeat=4):
        tickets = parties(sizes, seats, format)
        possible = any(
            lineup.headcount(some) == seats and lineup.fits(some)
            for count in (2, 3, 4)
            for some in combinations(tickets, count)
        )
        groups = list(pairing.groups(tickets, 0))
        assert bool(groups) == possible, sizes
        for group in groups:
            drawn = lineup.draw_seats(group).values()
            assert sorted(seat for own in drawn for seat in own) == list(range(seats))
            if format != "free-for-all":
                assert all(len({seat // largest for seat in own}) == 1 for own in drawn)
