"""Names: what is accepted, and when two names count as one."""

import unicodedata

from wyrmhall.text import clean_line
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MAX_NAME

# Letters and marks that draw nothing: fillers, the blank Braille cell and variation selectors.
_BLANKS = (0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, *range(0x180B, 0x1810))
_INVISIBLE = {*map(chr, (*_BLANKS, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)))}
# Cyrillic and Greek letters that, in at least one case, are drawn as these Latin ones are.
_LOOKALIKES = str.maketrans(
    "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0455\u0456\u0458"
    "\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7",
    "abekmhopctyxsijabezhikmnoptyx",
)


def clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", clean_line(name, "name")).split())
    if not name_key(name) or len(name) > MAX_NAME:
        raise Refusal("bad_request", f"`name` must have 1 to {MAX_NAME} visible characters")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, form, spacing, or look-alike letters."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    visible = (
        character
        for character in folded
        if character not in _INVISIBLE and unicodedata.category(character) not in ("Cf", "Zs")
    )
    return unicodedata.normalize("NFC", "".join(visible).translate(_LOOKALIKES))
