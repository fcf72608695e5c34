"""Checks a line of text that a user typed."""

import unicodedata

from wyrmhall_protocol.errors import Refusal

_FORBIDDEN_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}


def clean_line(text: str, field: str) -> str:
    for character in text:
        category = unicodedata.category(character)
        if category in _FORBIDDEN_CATEGORIES or character in _DIRECTION_OVERRIDES:
            raise Refusal(
                "bad_request", f"`{field}` holds the control character U+{ord(character):04X}"
            )
    if not text.strip():
        raise Refusal("bad_request", f"`{field}` is blank")
    return text.strip()
