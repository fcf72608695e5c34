"""Installs test games in the test's own process, for the `hall` fixture."""

from contextlib import contextmanager

import pytest

from tests.support.plugins import with_games
from wyrmhall.engine import registry


def _forget_games():
    for cached in (registry._entry_points, registry.load_game, registry.installed_games):
        cached.cache_clear()


@contextmanager
def installed(folder, *games):
    with_games(folder, {game.id: f"{game.__module__}:{game.__name__}" for game in games})
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        _forget_games()
        try:
            yield
        finally:
            _forget_games()
