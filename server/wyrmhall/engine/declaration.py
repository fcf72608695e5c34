"""Checks a game's class attributes as it is loaded, before the server relies on any of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from wyrmhall.engine.game import Game, Preset, SetupError, Shapes
from wyrmhall.engine.web_files import read_web_files


class DeclarationError(Exception):
    def __init__(self, attribute: str, fault: str) -> None:
        super().__init__(f"`{attribute}` {fault}")
        self.attribute = attribute


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, Sequence) and all(isinstance(each, kind) for each in value)


_Expectation = tuple[str, Callable[[Any], bool]]
_EXPECTED: dict[str, _Expectation] = {
    "name": ("a string", lambda name: isinstance(name, str)),
    "summary": ("a string", lambda summary: isinstance(summary, str)),
    "seats": (
        "the seat counts, such as (2,) or (2, 3, 4)",
        lambda seats: _is_list_of(seats, int) and min(seats, default=0) > 0,
    ),
    "shapes": ("a Shapes", lambda shapes: isinstance(shapes, Shapes)),
    "options_type": (
        "a subclass of Options",
        lambda kind: isinstance(kind, type) and issubclass(kind, msgspec.Struct),
    ),
    "presets": ("a tuple of Presets", lambda presets: _is_list_of(presets, Preset)),
    "clock": ("(turn_ms, bank_ms)", lambda clock: _is_list_of(clock, int) and len(clock) == 2),
    "level_options": ("a dict", lambda options: isinstance(options, Mapping)),
    "version": ("an integer", lambda version: isinstance(version, int)),
    "web_folder": (
        'an absolute Path, such as Path(__file__).parent / "web"',
        lambda folder: folder is None or (isinstance(folder, Path) and folder.is_absolute()),
    ),
}


def check_declaration(game: Game[Any], game_id: str) -> None:
    """Raise `DeclarationError`, or whatever the game's own methods do."""
    named: _Expectation = (f"{game_id!r}, the name of its entry point", lambda own: own == game_id)
    for attribute, (expected, fits) in {"id": named, **_EXPECTED}.items():
        if not hasattr(game, attribute):
            raise DeclarationError(attribute, f"is missing; it must be {expected}")
        if not fits(value := getattr(game, attribute)):
            raise DeclarationError(attribute, f"must be {expected}, not {value!r}")
    try:
        game.options_schema()
    except (TypeError, NameError) as error:
        raise DeclarationError("options_type", f"has no schema: {error}") from None
    for preset in game.presets:
        _check_preset(game, preset)
    for seats, options in usual_setups(game):
        game.teams(seats, options)
    try:
        if game.web_folder is not None:
            read_web_files(game.web_folder)
    except (OSError, ValueError) as error:
        raise DeclarationError("web_folder", f"cannot be read: {error}") from None


def _check_preset(game: Game[Any], preset: Preset) -> None:
    try:
        msgspec.convert((preset.name, preset.minutes), tuple[str, float])
        if not (preset.seats and _is_list_of(preset.seats, int)):
            raise ValueError(f"its seats must be counts, such as (2,), not {preset.seats!r}")
        for seats in preset.seats:
            game.resolve_options(seats, preset.options)
    except (ValueError, msgspec.ValidationError) as error:
        raise DeclarationError("presets", f"has a bad one, {preset.name!r}: {error}") from None


def usual_setups(game: Game[Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The seat count and options of each preset, and of each count with the default options."""
    presets = [(seats, preset.options) for preset in game.presets for seats in preset.seats]
    for seats, options in [*presets, *((seats, {}) for seats in game.seats)]:
        # A seat count may need options that are not the default.
        with suppress(SetupError):
            yield seats, game.resolve_options(seats, options)
