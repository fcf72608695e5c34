"""The cards and the spaces of the board, read from cards.toml."""

import tomllib
from importlib.resources import files
from typing import Any, cast

from wyrmhall.games.dragonheart.shapes import Card, Picture

_TEXT = files(__package__).joinpath("cards.toml").read_text(encoding="utf-8")
_PICTURES = cast(dict[Picture, Any], tomllib.loads(_TEXT))

DECK: tuple[Card, ...] = tuple(
    (picture, value) for picture, entry in _PICTURES.items() for value in entry["values"]
)
SLOTS: dict[Picture, int] = {picture: entry.get("slots", 0) for picture, entry in _PICTURES.items()}
"""How many cards fill a space; 0 for a stack."""
TAKES: dict[Picture, tuple[Picture, ...]] = {
    picture: tuple(entry.get("takes", ())) for picture, entry in _PICTURES.items()
}

HAND_SIZE = 5
DRAGON_POINTS = 3
LAST_VOYAGE = 3
