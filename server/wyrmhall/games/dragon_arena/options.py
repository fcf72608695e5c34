"""What a table can choose."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from wyrmhall.engine import Options
from wyrmhall.games.dragon_arena.shapes import ArenaId


class ArenaOptions(Options, frozen=True, kw_only=True):
    arena: Annotated[
        ArenaId,
        Meta(
            title="Arena",
            description="The Meadow has no rule of its own. In the Volcano dragons start with an "
            "extra ember, in the Cavern none can soar two rounds in a row, and on the Peak one "
            "that swaps in gets an ember.",
            extra_json_schema={
                "labels": {each: f"The {each.title()}" for each in get_args(ArenaId)}
            },
        ),
    ] = "meadow"
    strength: Annotated[
        Literal["level", "true"],
        Meta(
            title="Strength",
            description="In a level battle every dragon is a fully trained adult. "
            "At true strength each fights as it has been raised, and the game is not rated.",
            extra_json_schema={"labels": {"level": "Level battle", "true": "True strength"}},
        ),
    ] = "level"
    format: Annotated[
        Literal["team", "duel"],
        Meta(
            title="Format",
            description="A team is three dragons picked from five. "
            "In a duel each side's first dragon fights alone.",
            extra_json_schema={"labels": {"team": "Teams of three", "duel": "Duel"}},
        ),
    ] = "team"
