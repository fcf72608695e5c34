"""The names at a table. They follow their users', and no two of them look alike."""

from collections.abc import Iterable, Mapping

from wyrmhall.match.match import Match
from wyrmhall.users.lookalikes import alike
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Renamed
from wyrmhall_protocol.limits import MAX_NAME
from wyrmhall_protocol.topics.privacy import DELETED_NAME


def told_apart(user: User, others: Iterable[User]) -> User:
    """The user, with a number after their name if it looks like one of the others'."""
    taken = {each["name"] for each in others if each["id"] != user["id"]}
    shown, number = user.copy(), 1
    while any(alike(shown["name"], name) for name in taken):
        number += 1
        shown["name"] = numbered(user["name"], number)
    return shown


def numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: MAX_NAME - len(suffix)].rstrip() + suffix


def all_told_apart(users: Iterable[User]) -> dict[str, User]:
    """By id. A name goes to the user who owns it, or else to the first who has it."""
    shown: dict[str, User] = {}
    for user in sorted(users, key=lambda user: "registered" not in user):
        shown[user["id"]] = told_apart(user, shown.values())
    return shown


def renaming(match: Match, current: Mapping[str, User]) -> Renamed | None:
    """The entry that gives a table its users' `current` names, unless it has them."""
    if match.result is not None:
        return None
    shown = match.users()
    if match.play is not None:
        # Players see a new name at once, so a caster could spell out a hand in theirs.
        kept = {each["id"]: each for each in match.casters if each["id"] in current}
        current = {**current, **kept}
    # Whoever already shows their own name goes first, so that a namesake cannot take it.
    users = [current.get(user) or shown[user] | {"name": DELETED_NAME} for user in shown]
    users.sort(key=lambda user: user["name"] != shown[user["id"]]["name"])
    wanted = all_told_apart(users).values()
    changed = [user for user in wanted if user["name"] != shown[user["id"]]["name"]]
    return Renamed(changed) if changed else None
