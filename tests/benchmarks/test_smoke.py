import pytest

from tests.benchmarks import measures, rules, sleeping
from tests.benchmarks.rig import install_packages
from wyrmhall.engine import installed_games


@pytest.mark.slow
def test_the_load_plays_whole_matches_that_the_server_stores():
    install_packages()
    played = measures.smoke()
    assert played["moves"] == 240
    assert played["stored"] == played["matches"] >= 2


def test_the_rules_benchmark_covers_every_game():
    assert {row["game"] for row in rules.measure(rounds=1, count=5)} == set(installed_games())


@pytest.mark.slow
def test_copies_of_a_sleeping_game_stay_out_of_memory_and_can_be_woken():
    figures = sleeping.compare("sqlite", many=50, few=5, slices=1, seconds=0.1)
    assert figures["many"]["tables_in_memory"] == 1
