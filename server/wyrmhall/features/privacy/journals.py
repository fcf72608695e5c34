"""Finds and renames the users in a journal's entries, by their shape, whatever an entry's kind."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from wyrmhall.engine import Game
from wyrmhall_protocol.entries import canonical

_GAMES_OWN = ("move", "options", "loadout")
"""The fields whose shape is up to the game."""


def ids_named_in(entries: Iterable[bytes]) -> set[str]:
    return {user["id"] for entry in entries for user in _users_in(_decoded(entry))}


def renamed(entry: bytes, user: str, name: str, game: Game[Any] | None = None) -> bytes:
    """The entry with this name for the user. Any other entry is returned byte for byte.

    With the old name goes whatever they wrote in the loadout that they brought to `game`.
    """
    fields = _decoded(entry)
    outdated = [each for each in _users_in(fields) if each["id"] == user and each["name"] != name]
    for each in outdated:
        each["name"] = name
    if outdated and game is not None and "loadout" in fields:
        fields["loadout"] = game.anonymous_loadout(fields["loadout"])
    return canonical(fields) if outdated else entry


def _decoded(entry: bytes) -> Any:
    """`None` for an entry that has no name in it, or that is damaged."""
    try:
        return msgspec.json.decode(entry) if b'"name":' in entry else None
    except ValueError:
        return None


def _users_in(value: Any) -> Iterator[dict[str, Any]]:
    match value:
        case {"id": str(), "name": str()}:
            yield value
        case dict():
            for field, inner in value.items():
                if field not in _GAMES_OWN:
                    yield from _users_in(inner)
        case list():
            for inner in value:
                yield from _users_in(inner)
