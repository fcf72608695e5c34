"""Finds the faults in what a game declares, and what the server can use in place of each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from wyrmhall.engine.encoding import Encoding
from wyrmhall.engine.game import Game, Preset, SetupError, Shapes, StandingQuestion
from wyrmhall.engine.hooks import misfits
from wyrmhall.engine.web_files import PARTS, read_web_files

_SEAT_COUNTS = "the seat counts, such as (2,) or (2, 3, 4)"


@dataclass(frozen=True, slots=True)
class Flaw:
    attribute: str
    complaint: str
    instead: Mapping[str, Any] = field(default_factory=dict)
    """The attributes to replace, so that the game can still be played."""
    fatal: bool = False
    cause: Exception | None = None

    def __str__(self) -> str:
        return f"`{self.attribute}` {self.complaint}"


def flaws_of(game: Game[Any], game_id: str) -> Iterator[Flaw]:
    """A flaw is fatal only if no match could be played with it."""
    if getattr(game, "id", None) != game_id:
        expected = f"{game_id!r}, the name of its entry point"
        yield Flaw("id", _must_be(game, "id", expected), fatal=True)
        return
    if not _all_are(getattr(game, "seats", None), int | float) or not game.seats:
        yield Flaw("seats", _must_be(game, "seats", _SEAT_COUNTS), fatal=True)
        return
    for check in (_types, _options, _presets, _teams, _level_options, _web_folder, _hooks):
        yield from check(game)


def usual_setups(game: Game[Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The seat count and options of each preset, and of each count with the default options."""
    presets = [(seats, preset.options) for preset in _sound_presets(game) for seats in preset.seats]
    for seats, options in [*presets, *((seats, {}) for seats in game.seats)]:
        # A seat count may need options that are not the default.
        with suppress(SetupError):
            yield seats, game.resolve_options(seats, options)


def _must_be(game: Game[Any], attribute: str, expected: str) -> str:
    if not hasattr(game, attribute):
        return f"is missing; it must be {expected}"
    return f"must be {expected}, not {getattr(game, attribute)!r}"


def _all_are(values: object, kind: Any) -> bool:
    return isinstance(values, Collection) and all(isinstance(each, kind) for each in values)


def _is_clock(clock: Any, kind: Any = int) -> bool:
    return isinstance(clock, Sequence) and _all_are(clock, kind) and len(clock) == 2


def _types(game: Game[Any]) -> Iterator[Flaw]:
    def expect(attribute: str, expected: str, fits: bool, *instead: Any) -> Iterator[Flaw]:
        if not fits:
            replaced = {attribute: instead[0]} if instead else {}
            yield Flaw(attribute, _must_be(game, attribute, expected), replaced)

    yield from expect("name", "a string", isinstance(getattr(game, "name", 0), str), game.id)
    yield from expect("summary", "a string", isinstance(game.summary, str), "")
    yield from expect("shapes", "a Shapes", isinstance(getattr(game, "shapes", 0), Shapes))
    yield from expect("version", "an integer", isinstance(game.version, int))
    counts = sorted(int(seats) for seats in game.seats if seats > 0)
    fits = _all_are(game.seats, int) and len(counts) == len(game.seats)
    yield from expect("seats", _SEAT_COUNTS, fits, counts)
    clock = tuple(map(int, game.clock)) if _is_clock(game.clock, int | float) else Game.clock
    yield from expect("clock", "(turn_ms, bank_ms), as integers", _is_clock(game.clock), clock)
    fits = _all_are(game.presets, Preset)
    yield from expect("presets", "a tuple of Presets", fits, _sound_presets(game))
    fits = _all_are(game.standing_questions, StandingQuestion)
    yield from expect("standing_questions", "a tuple of StandingQuestions", fits, ())
    kind = game.encoding_type
    fits = kind is None or (isinstance(kind, type) and issubclass(kind, Encoding))
    yield from expect("encoding_type", "a subclass of Encoding", fits, None)


def _options(game: Game[Any]) -> Iterator[Flaw]:
    try:
        game.options_schema()
    except Exception as error:
        yield Flaw("options_type", f"has no schema: {error}", {"options_schema": _empty_schema})


def _empty_schema() -> dict[str, Any]:
    return {"type": "object", "properties": {}}


def _presets(game: Game[Any]) -> Iterator[Flaw]:
    for preset in game.presets if _all_are(game.presets, Preset) else ():
        if fault := _fault_in(game, preset):
            complaint = f"has a bad one, {preset.name!r}: {fault}"
            yield Flaw("presets", complaint, {"presets": _sound_presets(game)})


def _sound_presets(game: Game[Any]) -> list[Preset]:
    given = game.presets if isinstance(game.presets, Collection) else ()
    return [each for each in given if isinstance(each, Preset) and not _fault_in(game, each)]


def _fault_in(game: Game[Any], preset: Preset) -> Exception | None:
    try:
        msgspec.convert((preset.name, preset.minutes), tuple[str, float])
        if not (preset.seats and _all_are(preset.seats, int)):
            raise ValueError(f"its seats must be counts, such as (2,), not {preset.seats!r}")
        for seats in preset.seats:
            game.resolve_options(seats, dict(preset.options))
    except Exception as error:
        return error
    return None


def _teams(game: Game[Any]) -> Iterator[Flaw]:
    try:
        for seats, options in usual_setups(game):
            game.teams(seats, options)
    except Exception as error:
        yield Flaw("teams", f"or `complete_options` fails: {error!r}", cause=error)


def _level_options(game: Game[Any]) -> Iterator[Flaw]:
    level = game.level_options
    known: set[str] = set()
    with suppress(Exception):  # `_teams` has reported it.
        known.update(name for _, options in usual_setups(game) for name in options)
    if not (isinstance(level, Mapping) and level.keys() <= known):
        complaint = _must_be(game, "level_options", "a dict of some of the game's options")
        yield Flaw("level_options", complaint, {"level_options": {}})


def _web_folder(game: Game[Any]) -> Iterator[Flaw]:
    folder, without = game.web_folder, {"web_folder": None}
    if folder is None:
        return
    if not (isinstance(folder, Path) and folder.is_absolute()):
        expected = 'an absolute Path, such as Path(__file__).parent / "web"'
        yield Flaw("web_folder", _must_be(game, "web_folder", expected), without)
        return
    try:
        if read_web_files(folder).contents.keys().isdisjoint(PARTS):
            yield Flaw("web_folder", f"has none of {', '.join(PARTS)}", without)
    except (OSError, ValueError) as error:
        yield Flaw("web_folder", f"cannot be read: {error}", without)


def _hooks(game: Game[Any]) -> Iterator[Flaw]:
    with suppress(Exception):  # Rules that cannot even deal are for the contract to report.
        for name, complaint, cause in misfits(game, *next(usual_setups(game))):
            yield Flaw(name, complaint, {name: partial(getattr(Game, name), game)}, cause=cause)
