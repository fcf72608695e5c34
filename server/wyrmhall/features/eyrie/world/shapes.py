"""The shapes of the world's data files. In any text, `{dragon}` stands for the dragon's name."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from wyrmhall.games.dragon_arena.bestiary import SPECIES, Element
from wyrmhall.games.dragon_arena.teams import Age
from wyrmhall_protocol.documents import Level

Line = Annotated[str, Meta(min_length=1, max_length=90)]
Paragraph = Annotated[str, Meta(min_length=1, max_length=420)]
Land = Literal["forest", "mountain", "village"]
ChoiceKind = Literal["plain", "element", "strength", "species", "fight"]

STRENGTHS = ("health", "claw", "breath")
_KINDS: dict[str, ChoiceKind] = {
    "nothing": "plain",
    "fight": "fight",
    **dict.fromkeys(get_args(Element), "element"),
    **dict.fromkeys(STRENGTHS, "strength"),
    **dict.fromkeys(SPECIES, "species"),
}


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    """A ValueError from `__post_init__` is reported with its place in the file."""


class Choice(_Data, frozen=True):
    """One that needs a species is offered to that species alone, and so cannot be lost."""

    needs: str
    text: Line
    won: Paragraph
    lost: Paragraph | None = None

    @property
    def kind(self) -> ChoiceKind:
        return _KINDS[self.needs]

    def __post_init__(self) -> None:
        if self.needs not in _KINDS:
            raise ValueError(f"{self.needs!r} is no element, strength or species")
        if (self.lost is None) != (self.kind in ("plain", "species")):
            raise ValueError("a choice has `lost` if, and only if, it can be lost")


class Wild(_Data, frozen=True):
    species: str
    name: Line

    def __post_init__(self) -> None:
        if self.species not in SPECIES:
            raise ValueError(f"{self.species!r} is no species")


class Scene(_Data, frozen=True):
    """An `incident` may happen again. A `prize` comes back until it is won. No other does."""

    text: Paragraph
    choices: list[Choice]
    role: Literal["incident", "once", "meeting", "prize"] = "incident"
    wild: Wild | None = None

    def __post_init__(self) -> None:
        kinds = [choice.kind for choice in self.choices]
        if sum(kind not in ("species", "fight") for kind in kinds) < 2:
            raise ValueError("a scene needs two choices that any dragon can take without a fight")
        if kinds.count("fight") != (self.wild is not None):
            raise ValueError("a scene has one fight if it has a wild dragon, and else none")
        if self.role == "prize" and not {"plain", "strength"} & set(kinds):
            raise ValueError("a prize needs a choice that any dragon can win without a fight")


class Person(_Data, frozen=True):
    """They greet you as `pleased` or `rueful`, by how you met, and with `afterwards` at the end."""

    name: Line
    about: Paragraph
    pleased: Paragraph
    rueful: Paragraph
    afterwards: Paragraph


class Prize(_Data, frozen=True):
    """A page of the journal. The map shows the `rumour` until it has been won."""

    kind: Literal["artifact", "secret", "ending"]
    title: Line
    rumour: Paragraph
    text: str
    artifact: str = ""


class Story(_Data, frozen=True):
    """One file of `data/sites/`. Its scenes are first met in their order."""

    blurb: Paragraph
    food: str
    element: Element
    person: Person
    prize: Prize
    scenes: dict[str, Scene]

    def __post_init__(self) -> None:
        roles = [scene.role for scene in self.scenes.values()]
        if (roles.count("meeting"), roles.count("prize")) != (1, 1):
            raise ValueError("a site has one meeting and one prize")


class Place(_Data, frozen=True):
    name: Line
    land: Land
    x: int
    y: int
    wilds: Age
    paths: list[str]


class Find(_Data, frozen=True):
    shards: int = 0
    food: int = 0


class _Chance(_Data, frozen=True):
    even: int
    per_point: int
    least: int
    most: int


class _Eggs(_Data, frozen=True):
    common_percent: int
    rare_percent: int
    rare_within: int
    common_story: Paragraph
    rare_story: Paragraph


class Rules(_Data, frozen=True):
    scenes_per_trip: int
    chance: _Chance
    finds: dict[str, Find]
    eggs: _Eggs
    bots: dict[Age, Level]
