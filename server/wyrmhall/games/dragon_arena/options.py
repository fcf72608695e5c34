"""What a table can choose."""

from typing import Annotated, Literal

from msgspec import Meta

from wyrmhall.engine import Options
from wyrmhall.games.dragon_arena.shapes import ArenaId


class ArenaOptions(Options, frozen=True, kw_only=True):
    arena: Annotated[
        ArenaId,
        Meta(
            title="Arena",
            description="The Meadow is plain. The Volcano adds an ember at the start, "
            "the Cavern forbids soaring twice running, and on the Peak a swap gains an ember.",
        ),
    ] = "meadow"
    strength: Annotated[
        Literal["level", "true"],
        Meta(
            title="Strength",
            description="In a level battle every dragon is a fully trained adult. "
            "At true strength each fights as it has been raised.",
        ),
    ] = "level"
    format: Annotated[
        Literal["team", "duel"],
        Meta(
            title="Format",
            description="A team is three dragons picked from five. "
            "In a duel each side's first dragon fights alone.",
        ),
    ] = "team"
