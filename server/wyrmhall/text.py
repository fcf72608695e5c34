"""Checks and tidies what users type or paste, by Unicode's character properties."""

import unicodedata

import regex
from precis_i18n.profile import Profile

from wyrmhall_protocol.errors import Refusal

# The prepended marks are the few format characters that are drawn, such as Arabic's number sign.
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Cf}--\p{Prepended_Concatenation_Mark}]"
_JOINING = r"[[\p{L}\p{M}]&&[\p{Joining_Type=D}\p{scx=Arabic}\P{Indic_Syllabic_Category=Other}]]"
_PICTURE = r"\p{Extended_Pictographic}"
_UNSPACED = r"\p{Line_Break=Complex_Context}"
_REGIONS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in region)
    for region in ("gbeng", "gbsct", "gbwls")
)
# The places in which one invisible character changes what is drawn.
_NEEDED = rf"""
      (?<= {_PICTURE} [\uFE0F\p{{Emoji_Modifier}}]? ) \u200D (?= {_PICTURE} )  # Joined emoji
    | (?<= \p{{Emoji}} ) [\uFE0E\uFE0F]                        # Emoji or text style, and keycaps
    | (?<= \U0001F3F4 ) (?:{_REGIONS}) \U000E007F              # England, Scotland and Wales
    | (?<= {_JOINING} ) \p{{Join_Control}}                     # Persian and the Indic scripts
    | (?<! {_INVISIBLE} ) \p{{Join_Control}} (?= {_JOINING} )
    | (?<= {_UNSPACED} ) \u200B (?= {_UNSPACED} )              # Word breaks in Thai and Khmer
    | (?<= [\p{{Han}}\p{{Mongolian}}\p{{Myanmar}}--{_INVISIBLE}] )
      [\p{{Variation_Selector}}\u180E]                         # A letter's variant form
    | (?<= [\p{{Hebrew}}&&\p{{M}}] ) \u034F (?= \p{{M}} )      # The order of Hebrew points
"""
_DIRECTION_MARK = rf"(?<! {_INVISIBLE} ) [\u200E\u200F\u061C]"

_FLAGS = regex.VERSION1 | regex.VERBOSE
_ANY_INVISIBLE = regex.compile(_INVISIBLE, _FLAGS)
_STRAY = regex.compile(rf"({_NEEDED}) | {_INVISIBLE}", _FLAGS)
_STRAY_IN_RIGHT_TO_LEFT = regex.compile(rf"({_NEEDED} | {_DIRECTION_MARK}) | {_INVISIBLE}", _FLAGS)
_RIGHT_TO_LEFT = regex.compile(r"[\p{L}&&[\p{Bidi_Class=R}\p{Bidi_Class=AL}]]", _FLAGS)
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Class=LRO}\p{Bidi_Class=RLO}]")
_DRAWN = regex.compile(r"[^\p{M}\p{Z}\N{BRAILLE PATTERN BLANK}]")
# A Tibetan stack has up to eight marks of its own script. Accents that any letter takes need fewer.
_PILED_MARKS = regex.compile(r"\p{M}{9} | \p{Script=Inherited}{5} | (\p{M})\1{3}", _FLAGS)

_QUOTE = regex.compile(r"[\p{Quotation_Mark}\N{MODIFIER LETTER APOSTROPHE}]")
_DASHES = regex.compile(r"\p{Dash}+")
_EMOJI_OR_PUNCTUATION = regex.compile(r"[\p{Emoji}\p{P}]")


def clean_line(text: str, field: str) -> str:
    """One line for others to read, without the invisible characters that have no use in it."""
    text = text.strip()
    if control := _CONTROL.search(text):
        raise _refusal(field, f"holds the control character U+{ord(control[0]):04X}")
    seen = without_invisibles(text)
    if not _DRAWN.search(seen):
        raise _refusal(field, "is blank")
    if _PILED_MARKS.search(seen):
        raise _refusal(field, "has too many marks on one letter")
    stray = _STRAY_IN_RIGHT_TO_LEFT if _RIGHT_TO_LEFT.search(text) else _STRAY
    return stray.sub(r"\1", text).strip()


def without_invisibles(text: str) -> str:
    return _ANY_INVISIBLE.sub("", text)


def plain(text: str) -> str:
    """The text as a plain keyboard gives it, for comparing. Its case and inner spaces are kept.

    Phones curl quotes, turn two hyphens into a dash and add spaces. Pasting adds direction marks.
    """
    text = unicodedata.normalize("NFKC", without_invisibles(text))
    return _DASHES.sub("-", _QUOTE.sub(_straightened, text)).strip()


def require_allowed(profile: Profile, text: str, field: str) -> None:
    """Refuse what a PRECIS profile disallows, other than invisibles, emoji and punctuation.

    PRECIS has no place for the joiners in an emoji or for emoji newer than this Python, and it
    allows the middle dot in Catalan names but not in Chinese ones.
    """
    try:
        profile.enforce(_EMOJI_OR_PUNCTUATION.sub("x", without_invisibles(text)))
    except UnicodeEncodeError as error:
        if error.reason.endswith("/empty"):
            raise _refusal(field, "is blank") from None
        refused = ord(error.object[error.start])
        raise _refusal(field, f"cannot hold the character U+{refused:04X}") from None


def _straightened(quote: regex.Match[str]) -> str:
    return '"' if quote[0] == '"' or "DOUBLE" in unicodedata.name(quote[0]) else "'"


def _refusal(field: str, fault: str) -> Refusal:
    return Refusal("bad_request", f"the {field} {fault}")
