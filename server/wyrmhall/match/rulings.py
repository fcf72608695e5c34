"""What the referee's decisions share: their form, and the commonest checks."""

from collections.abc import Sequence

from wyrmhall.match.answers import Answer
from wyrmhall.match.match import Match
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.errors import Refusal

Ruling = tuple[Entry | None, Answer | Refusal]
"""The entry to store, or `None` if nothing needs to change, and the answer for the caller."""

MAX_EXTRAS = 1000
"""Entries other than moves that one user may cause at a table. It protects the disk."""


def seat_of(match: Match, user: User) -> int:
    seat = match.seat_of.get(user["id"])
    if seat is None:
        raise Refusal("not_seated", "you have no seat at this table")
    return seat


def one_or_any(match: Match, seat: int | None) -> Sequence[int]:
    if seat is not None and seat >= match.created.size:
        raise Refusal("bad_request", f"`seat` must be below {match.created.size}")
    return range(match.created.size) if seat is None else [seat]


def answered(match: Match, entry: Entry | None) -> Ruling:
    return entry, Answer(match.seq if entry is None else match.seq + 1)


def limited(match: Match, user: User, entry: Entry) -> Entry:
    if match.extras.get(user["id"], 0) >= MAX_EXTRAS:
        raise Refusal("forbidden", f"you can make at most {MAX_EXTRAS} changes besides moves here")
    return entry


def require_host(match: Match, user: User, action: str) -> None:
    if match.origin.host != user["id"]:
        raise Refusal("forbidden", f"only the table's creator may {action}")


def require_unrated(match: Match, things: str) -> None:
    """A tournament's table is as strict as a rated one."""
    if match.origin.tournament:
        raise Refusal("forbidden", f"a tournament's table has no {things}")
    if match.created.rated:
        raise Refusal("forbidden", f"a rated table has no {things}")
