"""Counting people from each node's sample of them."""

import msgspec
import pytest

from wyrmhall.cluster.headcount import SAMPLE_SIZE, count_people, sample_of
from wyrmhall.cluster.messages import Attendance
from wyrmhall.ids import hashed

USERS = [hashed(str(number))[:16] for number in range(20_000)]


def count(*nodes):
    return count_people([(len(users), sample_of(users)) for users in nodes])


def test_it_is_exact_for_small_nodes_and_whenever_nobody_is_on_two():
    assert count() == count([], []) == 0
    assert count(USERS[:SAMPLE_SIZE], USERS[300:700], USERS[:1]) == 700
    assert count(USERS[:15_000], USERS[15_000:], []) == count(USERS, USERS) == 20_000


def test_a_large_crowd_is_counted_closely():
    assert count(USERS[:12_000], USERS[8_000:]) == pytest.approx(20_000, rel=0.03)


def test_attendance_is_exchanged_with_nodes_of_the_first_release():
    class Released(msgspec.Struct, array_like=True):
        seats: tuple[int, ...] = ()
        spectators: int = 0

    ours = Attendance((0,), 3, 2, ("a", "b"))
    assert msgspec.json.decode(msgspec.json.encode(ours), type=Released) == Released((0,), 3)
    theirs = msgspec.json.decode(b"[[1],4]", type=Attendance)
    assert Attendance.total([ours, ours, theirs]) == Attendance((0, 1), 2 + 1 + 1 + 4)
