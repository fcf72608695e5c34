"""Finds a game by what its author types: the folder of its package, or an installed game's id."""

import os
import sys
import tomllib
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from wyrmhall.engine import Game, UnknownGame
from wyrmhall.engine.registry import GROUP, load_entry_point

NAME_HELP = "The folder of a game's package, or the id of an installed game."
_NOT_THE_GAME = {"__pycache__", "node_modules", "site-packages", "tests", "build", "dist"}


@dataclass(frozen=True, slots=True)
class Source:
    root: Path
    """The folder that holds the game's code."""
    installed: EntryPoint | None = None

    def entry_point(self) -> EntryPoint:
        return self.installed or _declared_in(self.root / "pyproject.toml")

    def load(self, *, strict: bool = False) -> Game[Any]:
        point = self.entry_point()
        if not self.installed:
            sys.path[:0] = [str(path) for path in (self.root / "src", self.root) if path.is_dir()]
        return load_entry_point(point, strict=strict)


def find_source(name: str) -> Source:
    """A folder comes first, since an installed copy of its game may be out of date."""
    path = Path(os.path.expanduser(name))
    points = entry_points(group=GROUP)
    if os.path.isfile(path / "pyproject.toml") and (name not in points.names or _game_in(path)):
        return Source(path.resolve())
    if name in points.names:
        return _installed(points[name])
    # It may be a folder within a game's package, or the id of the game whose folder we are in.
    is_folder = os.path.isdir(path)
    within = path.resolve() if is_folder else Path.cwd()
    for folder in (within, *within.parents):
        if (game := _game_in(folder)) and (is_folder or game == name):
            return Source(folder)
    raise UnknownGame(
        f"there is no game {name!r}, and no such folder with a pyproject.toml; "
        f"the games are {', '.join(sorted(points.names))}"
    )


def _game_in(folder: Path) -> str | None:
    try:
        return _declared_in(folder / "pyproject.toml").name
    except UnknownGame:
        return None


def _installed(point: EntryPoint) -> Source:
    package = point.value.partition(":")[0].partition(".")[0]
    if (found := find_spec(package)) is None:
        # Loading it says what is wrong.
        return Source(Path(sys.prefix), point)
    folders = found.submodule_search_locations or [os.path.dirname(found.origin or "")]
    return Source(Path(next(iter(folders))).resolve(), point)


def is_of_the_game(path: Path) -> bool:
    """`path` is from the game's root. A log there must not count, or each reload causes another."""
    if any(part.startswith((".", "#")) or part in _NOT_THE_GAME for part in path.parts):
        return False
    if len(path.parts) == 1:
        return path.suffix in (".py", ".toml")
    return path.parts[0] != "wyrmhall-data" and path.suffix not in ("", ".log", ".tmp")


def _declared_in(file: Path) -> EntryPoint:
    try:
        project = tomllib.loads(file.read_text("utf-8-sig")).get("project", {})
    except (OSError, ValueError) as error:
        raise UnknownGame(f"{file} cannot be read: {error}") from None
    declared = project.get("entry-points", {}).get(GROUP, {})
    if not declared:
        raise UnknownGame(f'{file} names no game under [project.entry-points."{GROUP}"]')
    if len(declared) > 1:
        ids = ", ".join(declared)
        raise UnknownGame(f"{file} names several games; install it, and give one of: {ids}")
    [(game_id, value)] = declared.items()
    return EntryPoint(game_id, str(value), GROUP)
