"""Numbers the guests in a clan whose names look alike, so that none can pass for another."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Row

from wyrmhall.tables.names import numbered
from wyrmhall.users.directory import public_user
from wyrmhall_protocol.documents import User


def told_apart(members: Iterable[Row[Any]]) -> dict[str, User]:
    """By id. Whoever joined first keeps the plain name."""
    shown: dict[str, User] = {}
    highest: Counter[str] = Counter()
    for row in sorted(members, key=lambda row: (row.owned_name is None, row.joined_at)):
        # A guest's default name has no skeletons, and two guests may have the same one.
        keys = list(filter(None, (row.name, row.skeleton, row.lowered_skeleton)))
        number = 1 + max(highest[key] for key in keys)
        for key in keys:
            highest[key] = number
        shown[row.id] = public_user(row)
        if number > 1 and row.owned_name is None:
            shown[row.id]["name"] = numbered(row.name, number)
    return shown
