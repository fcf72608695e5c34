"""Which names a reader could take for each other, by the skeletons of Unicode's UTS #39."""

import unicodedata
from functools import cache, lru_cache
from importlib.metadata import version
from typing import NamedTuple

import confusable_homoglyphs.utils
import precis_i18n
import regex

from wyrmhall.ids import hashed
from wyrmhall.text import plain, without_invisibles

_RULES = 2
"""Raise it with any change to what `skeletons` or `names.search_key` returns."""

SKELETON_VERSION = hashed(
    " ".join(
        [str(_RULES), unicodedata.unidata_version]
        + [version(library) for library in ("confusable-homoglyphs", "precis-i18n", "regex")]
    )
)[:8]
"""Stored with skeletons, so that they are made again when the data behind them may have changed."""

_CASELESS = precis_i18n.get_profile("NicknameCaseMapped")
_GAPS = regex.compile(r"[\s\N{BRAILLE PATTERN BLANK}]")


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair of Unicode's table both ways, so find the table's direction.

    A character is paired only with its prototype, and a prototype with all that look like it.
    """
    table = confusable_homoglyphs.utils.load("confusables.json")
    # Its right-to-left characters come wrapped in direction marks.
    pairs = {
        key.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for key, others in table.items()
    }
    return {
        ord(character): other
        for character, (other, *more) in pairs.items()
        if len(character) == 1
        and not more
        and (len(other) > 1 or len(pairs[other]) > 1 or other < character)
    }


class Skeletons(NamedTuple):
    """Two names are alike if they have one of these in common.

    A single caseless skeleton would have to join i with l, by way of I, and so Lia with Ila.
    """

    shown: str
    """Of the name as it is written, in which a capital I is an l."""
    lowered: str
    """Of the name in lower case, in which a capital I is an i."""


@lru_cache(maxsize=1024)
def skeletons(name: str) -> Skeletons:
    # Before NFKC, which turns the acute accent that some type for an apostrophe into a space.
    name = _GAPS.sub("", plain(name.replace("\N{ACUTE ACCENT}", "'")))
    lowered = _CASELESS.apply_five_rules(name)
    return Skeletons(_caseless_skeleton(name), _caseless_skeleton(lowered))


def alike(name: str, other: str) -> bool:
    return not set(skeletons(name)).isdisjoint(skeletons(other))


def _caseless_skeleton(text: str) -> str:
    # Twice, since the lower case of a prototype may have a prototype: M becomes m, and then rn.
    for _ in range(2):
        text = unicodedata.normalize("NFD", text).translate(_prototypes()).casefold()
    return unicodedata.normalize("NFD", without_invisibles(text))
