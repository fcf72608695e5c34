"""Finds the line of a game's own code that an exception came from."""

import traceback
from pathlib import Path

from wyrmhall.dev.messages import Fault

_FRAMES = 30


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
        if Path(file).is_relative_to(root) and not Path(file).is_relative_to(Path(__file__).parent):
            name = Path(file).relative_to(root).as_posix()
            return Fault(f"{doing}: {message}", name, line, (source or "").strip(), trace)
    return Fault(f"{doing}: {message}", trace=trace)
