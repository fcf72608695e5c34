import pytest

from tests.benchmarks import measures, rules
from tests.benchmarks.rig import install_packages
from tests.benchmarks.swiss import swiss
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
@pytest.mark.long
def test_the_swiss_benchmark_seats_each_round():
    figures = swiss(players=4, rounds=2, quiet_seconds=0.1, tables=2, rate=50)
    assert len(figures["rounds"]) == 2
