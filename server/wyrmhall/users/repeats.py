"""Keeps a user from saying one thing over and over, in any chat."""

from collections.abc import Iterable

from wyrmhall.clock import MINUTE_MS
from wyrmhall_protocol.errors import Refusal

MAX_REPEATS = 3
REPEAT_MS = 2 * MINUTE_MS


def refuse_repeat(text: str, recent: Iterable[str]) -> None:
    """`recent` is what they have said there in the last `REPEAT_MS`."""
    if list(map(_gist, recent)).count(_gist(text)) >= MAX_REPEATS:
        raise Refusal("rate_limited", f"you have just said that {MAX_REPEATS} times")


def _gist(text: str) -> str:
    return "".join(text.casefold().split())
