"""Names: which may be chosen, and the keys by which a typed one finds its owner."""

import unicodedata
from functools import lru_cache

import precis_i18n
import regex

from wyrmhall.text import clean_line, plain, require_allowed
from wyrmhall.users.reserved_names import is_reserved
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MAX_NAME

_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")
_DIRECTION_MARKS = regex.compile(r"\p{Bidi_Control}")
_SPACES = regex.compile(r"[\s\N{BRAILLE PATTERN BLANK}]+")
_TYPED_FOR_APOSTROPHE = regex.compile(r"[`\N{ACUTE ACCENT}]")
_NOT_SEARCHED = regex.compile(r"[\p{Mn}\p{Lm}\p{P}\p{Z}\p{C}\p{Sk}]")
# Unicode does not take these letters apart, but people type them as plain ones.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)


def clean_name(name: str, hall_name: str = "") -> str:
    """A new name as it is stored and shown. It is kept in NFC, since NFKC would alter Thai.

    A user or a clan could pass for the hall, so theirs are checked against `hall_name` too.
    """
    name = _DIRECTION_MARKS.sub("", clean_line(name, "name"))
    name = unicodedata.normalize("NFC", _SPACES.sub(" ", name).strip())
    if len(name) > MAX_NAME:
        raise Refusal("bad_request", f"a name has at most {MAX_NAME} characters")
    require_allowed(_NICKNAME, name, "name")
    if is_reserved(name, hall_name):
        raise Refusal("forbidden", f"the name {name!r} is reserved; choose another")
    return name


def shortened(name: str, length: int) -> str:
    """The start of a name, in whole letters and emoji."""
    name = unicodedata.normalize("NFC", _SPACES.sub(" ", name).strip())
    ends = (letter.end() for letter in regex.finditer(r"\X", name))
    return name[: max((end for end in ends if end <= length), default=0)].strip()


def guest_name(user: str) -> str:
    """The name of a guest who has chosen none, or has lost theirs."""
    return f"Guest {user[:4]}"


def spelling(name: str) -> str:
    """Equal for the ways in which different keyboards type one name."""
    return name_key(plain(_TYPED_FOR_APOSTROPHE.sub("'", name)))


def search_key(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, unless it has nothing else."""
    folded = unicodedata.normalize("NFKD", plain(name).casefold())
    return _NOT_SEARCHED.sub("", folded).translate(_PLAIN_LETTERS) or _SPACES.sub("", folded)


# The rest is release 0.1.0's key. It must never change, and it does not decide what looks alike.

# Letters and marks that draw nothing: fillers, the blank Braille cell and variation selectors.
_BLANKS = (0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, *range(0x180B, 0x1810))
_INVISIBLE = {*map(chr, (*_BLANKS, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)))}
# Cyrillic and Greek letters that, in at least one case, are drawn as these Latin ones are.
_LOOKALIKES = str.maketrans(
    "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0455\u0456\u0458"
    "\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7",
    "abekmhopctyxsijabezhikmnoptyx",
)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The key under which every release stores a name, and by which its nodes sign a user in."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    visible = (
        character
        for character in folded
        if character not in _INVISIBLE and unicodedata.category(character) not in ("Cf", "Zs")
    )
    return unicodedata.normalize("NFC", "".join(visible).translate(_LOOKALIKES))
