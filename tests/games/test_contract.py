from importlib.metadata import entry_points

import pytest

from wyrmhall.engine import load_game
from wyrmhall.engine.contract import Effort, check_contract, setups_of

# By entry point, so that a game that fails to load fails here instead of going unchecked.
GAMES = sorted(entry_points(group="wyrmhall.games").names)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_game_keeps_the_contract_at_every_seat_count_and_preset(game_id, monkeypatch):
    game = load_game(game_id)
    if hasattr(game, "search_budget"):
        monkeypatch.setattr(type(game), "search_budget", max(2, game.search_budget // 20))
    checked = []
    effort = Effort(games=1, positions=6, tries=4, hash_moves=300)
    check_contract(game, effort, on_game=lambda setup, moves: checked.append(setup))
    assert checked == setups_of(game)
    assert {setup.seats for setup in checked} == set(game.seats)
