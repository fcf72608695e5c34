"""Makes a game's names from the name of its folder."""

import keyword
import re
import sys
import unicodedata
from dataclasses import dataclass
from importlib.metadata import distributions
from importlib.util import find_spec

LONGEST = 32
# The template's other folders, and the packages that its README installs.
_RESERVED = {"tests", "dist", "pytest", "ruff", "mypy", "hatchling"}


class BadName(ValueError):
    """The message says what a name needs."""


@dataclass(frozen=True, slots=True)
class Names:
    title: str
    id: str
    package: str
    class_name: str


def names_from(typed: str) -> Names:
    """`My Game`, `my_game`, `my-game` and `MyGame` all give the same names."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKD", typed))
    bare = re.sub("['\u2019\u0300-\u036f]", "", spaced).casefold()
    words = re.findall(r"[a-z0-9]+", bare)
    if not words:
        raise BadName(f"{typed!r} needs a letter from a to z or a digit, to make the game's id")
    if max(len(typed), len("-".join(words))) > LONGEST:
        raise BadName(f"a game's name has at most {LONGEST} characters")
    return Names(_title(typed), "-".join(words), _package(words), _class_name(words))


def _title(typed: str) -> str:
    # It goes between quotes in Python and in TOML.
    safe = "".join(char if char.isprintable() and char not in '"\\' else " " for char in typed)
    if " " not in typed.strip():
        safe = re.sub(r"[-_.]|(?<=[a-z])(?=[A-Z])", " ", safe)
    words = unicodedata.normalize("NFC", safe).split()
    return " ".join(word.capitalize() if safe.islower() else word for word in words)


def _package(words: list[str]) -> str:
    """A name whose installation and import hide nothing else."""
    package = "_".join(words)
    installed = {re.sub(r"[-_.]+", "_", each.name or "").lower() for each in distributions()}
    if package[0].isdigit():
        package = f"game_{package}"
    while (
        keyword.iskeyword(package)
        or package in {*sys.stdlib_module_names, *_RESERVED, *installed}
        or ((found := find_spec(package)) and found.origin)
    ):
        package += "_game"
    return package


def _class_name(words: list[str]) -> str:
    """It ends with `Game`, so that it differs from all that the template imports."""
    stem = "".join(word.capitalize() for word in words).removesuffix("Game")
    return f"{stem}Game" if stem[:1].isalpha() else f"The{stem}Game"
