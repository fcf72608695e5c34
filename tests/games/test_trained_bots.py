"""The hard bots that judge by a network. Weights that no longer fit their features fail here."""

import pytest

from wyrmhall.engine import Playout, Random, load_game
from wyrmhall.engine.arena import Contest, play_games

TABLES = [("dragonheart", 2, {})] + [("reign-of-dragoness", n, {"rounds": 1}) for n in (2, 4, 8)]


def positions(game, seats, options):
    play = Playout(game, seats, options, seed=1)
    while play.to_move:
        seat = play.to_move[0]
        yield play, seat
        play.play(seat, play.suggest(seat, "normal", seed=0))


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_with_the_least_budget_hard_plays_as_normal(game, seats, options, monkeypatch):
    monkeypatch.setattr(type(load_game(game)), "search_budget", 1)
    for play, seat in positions(game, seats, options):
        assert play.suggest(seat, "hard", seed=0) == play.suggest(seat, "normal", seed=0)


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_hard_makes_the_same_move_wherever_the_hidden_cards_lie(game, seats, options):
    for play, seat in positions(game, seats, options):
        on_the_true_deal = play.game.think(play.game.copy(play.state), seat, "hard", Random(0))
        assert play.suggest(seat, "hard", seed=1) == on_the_true_deal


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "seats", "games", "least"),
    [
        ("dragonheart", 2, 100, 0.85),
        ("reign-of-dragoness", 2, 200, 0.6),
        ("reign-of-dragoness", 4, 100, 0.6),
    ],
)
def test_hard_beats_normal(game, seats, games, least):
    points = play_games(Contest(game, ("hard", "normal"), seats, {}), games)
    assert sum(points) / games >= least
