from importlib.metadata import entry_points

import pytest

from wyrmhall.engine import load_game
from wyrmhall.engine.contract import Effort, check_contract, setups_of

# By entry point, so that a game that fails to load fails here instead of going unchecked.
GAMES = sorted(entry_points(group="wyrmhall.games").names)

SHORT_PRESETS = {"dragonlance": "Quick", "hero-realms": "Eight rounds"}
"""At random, these games take thousands of moves. Their other presets are left to a slow test."""


def is_long(game, setup):
    return game.id in SHORT_PRESETS and setup.preset != SHORT_PRESETS[game.id]


@pytest.fixture
def game(game_id, monkeypatch):
    game = load_game(game_id)
    if game.search_budget:
        monkeypatch.setattr(type(game), "search_budget", 2)
    return game


def check(game, setups):
    checked = []
    effort = Effort(games=1, positions=6, tries=4, hash_moves=300)
    check_contract(game, effort, setups=setups, on_game=lambda setup, moves: checked.append(setup))
    assert checked == setups


@pytest.mark.parametrize("game_id", GAMES)
def test_the_game_keeps_the_contract_at_every_seat_count(game):
    setups = [setup for setup in setups_of(game) if not is_long(game, setup)]
    assert {setup.seats for setup in setups} == set(game.seats)
    check(game, setups)


@pytest.mark.slow
@pytest.mark.parametrize("game_id", SHORT_PRESETS)
@pytest.mark.long
def test_the_game_keeps_the_contract_in_its_long_presets(game):
    check(game, [setup for setup in setups_of(game) if is_long(game, setup)])
