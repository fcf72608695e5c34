"""A small, seeded part of `make balance`, which only a gross fault can fail."""

from statistics import fmean

import pytest
from msgspec import structs

from tests.balance import figures
from tests.balance.battles import challenge, self_play
from tests.balance.strategies import MOVES, STRATEGIES
from wyrmhall.games.dragon_arena.bestiary import SPECIES


def test_hard_bots_use_every_move_and_end_their_battles_in_time():
    battles = list(self_play("check", 60))
    course = {figure.name: figure.values[0] for figure in figures.course(battles)}
    assert {move for battle in battles for move in battle.moves} == set(MOVES)
    assert course["Drawn, %"] < figures.DRAWN[1]
    assert figures.MINUTES[0] < course["Minutes"] < figures.MINUTES[1]


@pytest.mark.parametrize(
    "name", ["Always breath", "Cycle: claw, claw, breath", "Even mix without swaps"]
)
def test_a_simple_strategy_loses_to_the_hard_bot(name):
    played = challenge(STRATEGIES[name], "check", 40)
    assert 100 * fmean(b.score_of(seat, steady=True) for b, seat in played) < figures.BEATEN[1]


def test_an_overgrown_species_misses_its_target(monkeypatch):
    monkeypatch.setitem(SPECIES, "ashback", structs.replace(SPECIES["ashback"], health=40, claw=9))
    battles = list(self_play("check", 120))
    found = figures.holders(battles, lambda battle, seat: battle.species[seat])
    rate = figures.win_rate("Ashback", found["ashback"], figures.EVEN)
    assert rate.values[0] > 80
    assert rate.misses()[0].startswith("Ashback, overall")
