"""Finds the installed games through the `wyrmhall.games` entry-point group."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from wyrmhall.engine import locations
from wyrmhall.engine.declaration import flaws_of
from wyrmhall.engine.game import Game
from wyrmhall.engine.mended import mended

GROUP = "wyrmhall.games"

log = logging.getLogger(__name__)


class UnknownGame(LookupError):
    """No working game is installed under that id."""


class BrokenGame(UnknownGame):
    """The game is installed, and fails to load. The message has paths, so it is not for players."""


def _broken(point: EntryPoint, where: str | None, fault: str) -> BrokenGame:
    where = where or f'its entry point, {point.name} = "{point.value}"'
    return BrokenGame(f"the game {point.name!r} failed to load: {where}: {fault}")


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


@cache
def load_game(game_id: str) -> Game[Any]:
    point = _entry_points().get(game_id)
    if point is None:
        known = ", ".join(sorted(_entry_points()))
        raise UnknownGame(f"there is no game {game_id!r}; the games are {known}")
    return load_entry_point(point)


def load_entry_point(point: EntryPoint, *, strict: bool = False) -> Game[Any]:
    """Make the game that an entry point names, or raise `BrokenGame`.

    A flaw that the game can be played with is logged and worked around, unless `strict`.
    """
    package = point.value.partition(":")[0].partition(".")[0]
    kind: Any = None
    try:
        kind = point.load()
        if not isinstance(game := kind(), Game):
            raise TypeError(f"{point.value} must be a Game")
        flaws = list(flaws_of(game, point.name))
    except (Exception, SystemExit) as error:
        where = locations.of_exception(error, package)
        if where is None and isinstance(kind, type):
            where = locations.of_class(kind)
        said = error.msg if isinstance(error, SyntaxError) else error
        raise _broken(point, where, f"{type(error).__name__}: {said}") from error
    for flaw in flaws:
        where = locations.of_exception(flaw.cause, package) if flaw.cause else None
        where = where or locations.of_class(type(game), flaw.attribute)
        if strict or flaw.fatal:
            raise _broken(point, where, str(flaw)) from flaw.cause
        log.warning("the game %r loaded in spite of a fault: %s: %s", point.name, where, flaw)
    return mended(game, flaws)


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
