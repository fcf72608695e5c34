"""The amulets, the stones and the odds of a lift, read from the data files."""

import tomllib
from importlib.resources import files
from typing import Any, NamedTuple

from wyrmhall.games.dragons_breath.shapes import Colour, Manner, Odds, Space


class Card(NamedTuple):
    points: int
    spaces: tuple[Space, ...]
    """Rainbow spaces come last."""


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


_NEST = _read("nest.toml")

CARDS = {
    name: Card(card["points"], tuple(card["spaces"]))
    for name, card in _read("amulets.toml").items()
}
STONES: tuple[Colour, ...] = tuple(
    colour for colour, count in _NEST["stones"].items() for _ in range(count)
)
LAYERS: tuple[int, ...] = tuple(_NEST["layers"])
RINGS = len(LAYERS)
KNOCK: int = _NEST["knock"]
ODDS: tuple[dict[Manner, Odds], ...] = tuple(
    {
        manner: {"stone": lift["stone"], "egg": lift["egg"][ring], "knock": KNOCK}
        for manner, lift in _NEST["lifts"].items()
    }
    for ring in range(RINGS)
)
"""The odds of each way to lift, for each ring from the top."""

AMULETS_EACH = 3
