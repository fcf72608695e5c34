"""Finds the game and the rules that a request or a stored match names."""

from collections.abc import Mapping
from typing import Any

from wyrmhall.engine import Game, SetupError, installed_games
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal


def find_game(game_id: str) -> Game[Any]:
    games = installed_games()
    if game_id not in games:
        # Why a plug-in failed to load is in the log. It names paths, so no client is told.
        raise Refusal(
            "not_found", f"there is no game {game_id!r}; the games are {', '.join(games)}"
        )
    return games[game_id]


def checked_options(game: Game[Any], seats: int, given: Mapping[str, Any] | None) -> dict[str, Any]:
    try:
        return game.resolve_options(seats, given)
    except SetupError as error:
        raise Refusal("bad_request", str(error)) from None


def is_level(game: Game[Any], options: Mapping[str, Any]) -> bool:
    return all(options[name] == value for name, value in game.level_options.items())


def level_options(game: Game[Any], seats: int, given: Mapping[str, Any] | None) -> dict[str, Any]:
    """Like `checked_options`, for a table at which no loadout may give an edge."""
    options = checked_options(game, seats, {**game.level_options, **(given or {})})
    if not is_level(game, options):
        needed = ", ".join(f"`{name}` {value!r}" for name, value in game.level_options.items())
        raise Refusal("bad_request", f"rated and tournament games are level, so they need {needed}")
    return options


def rules_for(game_id: str, version: int) -> Game[Any] | None:
    game = installed_games().get(game_id)
    return game.at_version(version) if game else None


def require_rules(game_id: str, version: int) -> Game[Any]:
    game = rules_for(game_id, version)
    if game is None:
        raise unavailable("rules", f"this node lacks version {version} of the rules of {game_id}")
    return game
