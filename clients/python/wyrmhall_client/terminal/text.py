"""Text helpers for the terminal. No text is interpreted as markup."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

Line = str | Text

# Controls, line separators, surrogates, and the marks that reorder the text around them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: object) -> str:
    """The text as one line of the same length, with its control characters replaced."""
    return _UNSAFE.sub("\ufffd", str(text))


def safe(line: Line, style: str = "") -> Text:
    if isinstance(line, str):
        return Text(clean(line), style)
    line = line.copy()
    line.plain = clean(line.plain)
    return line


def new_console(*, stderr: bool = False) -> Console:
    """A console that leaves wrapping to the terminal, so that links stay whole."""
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
    if reconfigure := getattr(console.file, "reconfigure", None):
        reconfigure(errors="replace")
    return console


def series(items: Iterable[object], empty: str = "nothing") -> str:
    """Like "a, b and c"."""
    *most, last = [str(item) for item in items] or [empty]
    return f"{', '.join(most)} and {last}" if most else last


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def clock_face(ms: int) -> str:
    """Like "12:30", "5h 07m" or "2d 5h"."""
    minutes, seconds = divmod(max(0, ms) // 1000, 60)
    days, hours = divmod(minutes // 60, 24)
    if days:
        return f"{days}d {hours}h"
    return f"{hours}h {minutes % 60:02}m" if hours >= 3 else f"{minutes}:{seconds:02}"


def words(key: object) -> str:
    return str(key).replace("_", " ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def commas(items: Iterable[Line], empty: str = "none") -> Text:
    parts = [Text(item) if isinstance(item, str) else item for item in items]
    return Text(", ").join(parts) if parts else Text(empty, "dim")


def field(label: str, *value: Line) -> Text:
    return Text.assemble((f"{label}: ", "bold"), *value)
