import pytest

from wyrmhall.store.commit_pace import CommitPace


def run(pace, rate, began=0):
    for step in range(1, 401):
        pace.count(rate / 200, began + step / 200)
    return pace.pause * 1000


@pytest.mark.parametrize(("rate", "ms"), [(100, 0), (1000, 2.5), (2000, 5), (9000, 5)])
def test_the_pause_grows_with_the_rate_up_to_the_setting(rate, ms):
    assert run(CommitPace(5), rate) == pytest.approx(ms, rel=0.02)


def test_a_node_that_goes_quiet_commits_at_once_again():
    pace = CommitPace(5)
    run(pace, 5000)

    pace.count(1, 4)

    assert pace.pause == 0


def test_a_setting_of_zero_never_pauses():
    assert run(CommitPace(0), 9000) == 0
