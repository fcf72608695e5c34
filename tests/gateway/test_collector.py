import subprocess
import sys

from wyrmhall.gateway.collector import FEWEST, MOST, next_threshold

SLOW_COLLECTION = """
import gc, itertools
from wyrmhall.gateway.collector import pace_collector
pace_collector(itertools.count(0, 0.04).__next__)
gc.collect(0)
print(gc.get_threshold()[0])
"""


def test_a_long_pause_lowers_the_threshold_at_once_and_short_ones_raise_it_slowly():
    assert next_threshold(MOST, 0.05) == MOST // 5
    assert next_threshold(MOST, 5) == FEWEST
    assert next_threshold(2000, 0.001) == 2100
    assert next_threshold(MOST, 0) == MOST


def test_the_collector_is_given_the_new_threshold():
    printed = subprocess.check_output([sys.executable, "-c", SLOW_COLLECTION], text=True)

    assert int(printed) == MOST // 4
