import random

from wyrmhall.features.eyrie.care import MAX_CARE, POINT_MS, accrue
from wyrmhall.features.eyrie.master import DailyCount, Master
from wyrmhall_protocol.fields import DAY_MS

START = 1_000 * DAY_MS


def master(care=0):
    return Master(care=care, care_at=START, raised={"ashback": 0})


def test_care_depends_on_the_latest_time_alone_however_often_clocks_disagree():
    keeper, chance, now, latest, spent = master(), random.Random(1), START, START, 0
    for _ in range(2_000):
        now += chance.randrange(POINT_MS // 3)
        seen = now + chance.randrange(-2 * POINT_MS, 2 * POINT_MS)
        latest = max(latest, seen)
        accrue(keeper, seen)
        spent, keeper.care = spent + keeper.care, 0
        assert spent == (latest - START) // POINT_MS


def test_a_fortnight_is_saved_and_time_past_that_is_not_banked():
    keeper = master()
    accrue(keeper, START + 14 * DAY_MS - 1)
    assert keeper.care == MAX_CARE - 1 == 83
    accrue(keeper, later := START + 100 * DAY_MS + 5)
    keeper.care -= 1
    accrue(keeper, later + POINT_MS - 1)
    assert keeper.care == 83
    accrue(keeper, later + POINT_MS)
    assert keeper.care == 84


def test_a_clock_that_steps_back_over_midnight_brings_no_new_day():
    count = DailyCount().plus(2, START).plus(1, START - 1)
    assert [count.today(now) for now in (START - 1, START, START + DAY_MS)] == [3, 3, 0]
