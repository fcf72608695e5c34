"""The names that nobody may choose, because they would pass for the hall, its staff or an id."""

from functools import cache

import regex

from wyrmhall.text import plain
from wyrmhall.users.lookalikes import skeletons
from wyrmhall_protocol.topics.privacy import DELETED_NAME

_TITLES = ("Wyrmhall", "Admin", "Administrator", "Moderator", "Operator", "Staff", "System")
_BESIDE_A_TITLE = ("The", "Hall", "Official", "Support", "Team")
_GIVEN_BY_THE_HALL = (DELETED_NAME, "Easy bot", "Normal bot", "Hard bot")

_ARTICLE = regex.compile(r"^the ", regex.IGNORECASE)
_DECORATION = regex.compile(r"[^\p{L}\p{N}]")
_NUMBER_AT_END = regex.compile(r"\P{L}+$")


def _outline(name: str) -> str:
    """Coarser than a skeleton: i is l, and accents, punctuation and symbols are left out."""
    return _DECORATION.sub("", skeletons(name).shown).replace("i", "l")


def _any_of(names: tuple[str, ...]) -> str:
    """A name of nothing but symbols has no outline, and must not match every other such name."""
    return f"(?:{'|'.join(dict.fromkeys(filter(None, map(_outline, names))))})"


# Made on first use, because a skeleton loads Unicode's table.
@cache
def _official(hall_name: str) -> regex.Pattern[str]:
    own = (hall_name, _ARTICLE.sub("", hall_name))
    title, beside = _any_of((*_TITLES, *own)), _any_of(_BESIDE_A_TITLE)
    return regex.compile(f"{beside}*(?:{title}s?{beside}*)+|{_any_of(_GIVEN_BY_THE_HALL)}")


@cache
def _generated() -> regex.Pattern[str]:
    digit = f"[{skeletons('0123456789abcdef').shown}]"
    return regex.compile(f"{skeletons('Guest').shown}{digit}{{4}}|{digit}{{16}}")


def is_reserved(name: str, hall_name: str = "") -> bool:
    """Only a whole name is, so "Admin 2" and "[Wyrmhall staff]" are, but not "Badminton"."""
    forms = (name, _NUMBER_AT_END.sub("", plain(name)))
    return any(_official(hall_name).fullmatch(_outline(form)) for form in forms) or any(
        _generated().fullmatch(skeleton) for skeleton in skeletons(name)
    )
