"""Refuses the new passwords that are guessed first, as NIST SP 800-63B advises."""

from collections.abc import Iterable

import regex

from wyrmhall.features.accounts.password_hashes import OPAQUE_STRING, plain_password
from wyrmhall.text import plain, require_allowed
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MIN_PASSWORD

_MOST_ADDED = 5
"""The most digits and symbols around a word that still make a trivial variation of it."""
_SHORTEST_WORD = 4
_REPEATED = regex.compile(r"(.+?)(?: ?\1)+")
_NOT_ALPHANUMERIC = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_DIGITS_FOR_LETTERS = [str.maketrans("4@31!05$7", f"aae{one}iosst") for one in "il"]


def require_strong(password: str, names: Iterable[str]) -> None:
    """Call it off the event loop. `names` are the user's own."""
    password = plain_password(password)
    if len(password) < MIN_PASSWORD:
        raise _weak(f"needs at least {MIN_PASSWORD} characters, besides any spaces at its ends")
    require_allowed(OPAQUE_STRING, password, "password")
    password = password.casefold()
    repeated = _REPEATED.fullmatch(password)
    unit = repeated[1] if repeated else password
    words = _words_behind(password) | _words_behind(unit)
    squeezed = {_squeezed(word) for word in words} - {""}
    if not squeezed.isdisjoint(_squeezed(name) for name in names):
        raise _weak("is too like your name; a few unrelated words make a good one")
    if len(unit) < _SHORTEST_WORD or "wyrmhall" in squeezed or _is_common(unit, words):
        raise _weak("is too common or easy to guess; a few unrelated words make a good one")


def _words_behind(password: str) -> set[str]:
    """What it may have been made from, by reversing, by digits for letters, or by additions."""
    end = len(password)
    stems = {
        password[before : end - after]
        for before in range(_MOST_ADDED + 1)
        for after in range(min(_MOST_ADDED, end) - before + 1)
        if not any(map(str.isalpha, password[:before] + password[end - after :]))
    }
    respelled = {stem.translate(table) for stem in stems for table in _DIGITS_FOR_LETTERS}
    return stems | respelled | {password[::-1]}


def _is_common(password: str, words: set[str]) -> bool:
    # Imported late: its lists take 12 MiB, and many nodes never see a new password.
    from zxcvbn import matching

    # Its estimator is not used, since that can hold the interpreter for most of a second.
    lists = matching.RANKED_DICTIONARIES
    runs = [*matching.sequence_match(password), *matching.spatial_match(password)]
    return (
        any(password in each for each in lists.values())
        or any(len(word) >= _SHORTEST_WORD and word in lists["passwords"] for word in words)
        or any(run["token"] == password for run in runs)
    )


def _squeezed(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", plain(text).casefold())


def _weak(fault: str) -> Refusal:
    return Refusal("bad_request", f"the password {fault}")
