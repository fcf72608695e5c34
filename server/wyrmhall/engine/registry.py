"""Finds the installed games through the `wyrmhall.games` entry-point group."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from wyrmhall.engine.game import Game

GROUP = "wyrmhall.games"

log = logging.getLogger(__name__)


class UnknownGame(LookupError):
    """No working game is installed under that id."""


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


@cache
def load_game(game_id: str) -> Game[Any]:
    point = _entry_points().get(game_id)
    if point is None:
        known = ", ".join(sorted(_entry_points()))
        raise UnknownGame(f"there is no game {game_id!r}; the games are {known}")
    try:
        game = point.load()()
    except Exception as error:
        raise UnknownGame(f"the game {game_id!r} failed to load: {error!r}") from error
    if not isinstance(game, Game) or game.id != game_id:
        raise UnknownGame(f"{point.value} must be a Game whose id is {game_id!r}")
    return game


@cache
def installed_games() -> dict[str, Game[Any]]:
    """Every game that loads. One that fails to load is logged and skipped."""
    games = {}
    for game_id in sorted(_entry_points()):
        try:
            games[game_id] = load_game(game_id)
        except UnknownGame as error:
            log.error("%s", error)
    return games
