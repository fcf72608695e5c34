"""Finds the line of a game's own code that an exception came from."""

import traceback
from pathlib import Path

from wyrmhall.dev.messages import Fault
from wyrmhall.dev.sources import is_of_the_game

_FRAMES = 30
_OURS = [Path(__file__).resolve().parents[1] / folder for folder in ("dev", "engine")]


def fault_of(error: BaseException, doing: str, root: Path) -> Fault:
    """`doing` says what failed, and `root` is the folder of the game's code."""
    if isinstance(error, KeyboardInterrupt):
        message = "it took too long, and was stopped here"
    else:
        text = error.msg if isinstance(error, SyntaxError) else error
        message = f"{type(error).__name__}: {text}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.line) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno, error.text))
    trace = "".join(traceback.format_exception(error, limit=-_FRAMES))
    for file, line, source in reversed(places):
        if name := _name_in(root, Path(file).resolve()):
            return Fault(f"{doing}: {message}", name, line, (source or "").strip(), trace)
    return Fault(f"{doing}: {message}", trace=trace)


def _name_in(root: Path, file: Path) -> str | None:
    """`None` for code that is not the game's, though its folder may hold a whole environment."""
    if not file.is_relative_to(root) or any(file.is_relative_to(folder) for folder in _OURS):
        return None
    name = file.relative_to(root)
    return name.as_posix() if is_of_the_game(name) else None
