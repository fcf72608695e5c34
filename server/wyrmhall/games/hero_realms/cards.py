"""The cards, read from `cards.csv`.

An ability is steps joined by `;`, such as `combat 2 per champion`, `choose(a | b)`, `may(a)`, or
`may(a => b)`, where `b` follows only if `a` happened.
"""

import csv
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.resources import files

RESOURCES = ("gold", "combat", "health")
ABILITIES = ("primary", "expend", "ally", "sacrifice")
FIRE_GEM = "fire-gem"


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that an ability does."""

    card: str
    """The card that it is printed on; empty for a step that the rules impose."""
    op: str
    count: int = 1
    """For a discard, 0 means as many cards as were just drawn."""
    per: str = ""
    only: str = "any"
    to: str = ""
    optional: bool = False
    then: "Step | None" = None
    options: "tuple[Step, ...]" = ()


Ability = tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    pile: str
    faction: str
    type: str
    cost: int
    copies: int
    defense: int
    guard: bool
    abilities: Mapping[str, Ability]


def parse_step(card: str, text: str) -> Step:
    text = text.strip()
    if text.startswith("choose("):
        options = tuple(parse_step(card, part) for part in text[7:-1].split("|"))
        return Step(card, "choose", options=options)
    if text.startswith("may("):
        first, _, second = text[4:-1].partition("=>")
        then = parse_step(card, second) if second else None
        return replace(parse_step(card, first), optional=True, then=then)
    match text.split():
        case ["next_acquire", only, to]:
            return Step(card, "next_acquire", only=only, to=to)
        case ["recover", only]:
            return Step(card, "recover", only=only)
        case ["discard", "same"]:
            return Step(card, "discard", 0)
        case [op, count, "per", per]:
            return Step(card, op, int(count), per=per)
        case ["opp_discard", "1"]:
            return Step(card, "force_discard")
        case [op, "upto", count] | [op, count]:
            return Step(card, op, int(count))
    raise ValueError(f"cannot read the step {text!r} of {card}")


def _read(row: Mapping[str, str]) -> Card:
    return Card(
        id=row["id"],
        name=row["name"],
        pile=row["pile"],
        faction=row["faction"],
        type=row["type"],
        cost=int(row["cost"]),
        copies=int(row["copies"]),
        defense=int(row["defense"] or 0),
        guard=row["guard"] == "yes",
        abilities={
            name: tuple(parse_step(row["id"], step) for step in row[name].split(";"))
            for name in ABILITIES
            if row[name]
        },
    )


_TABLE = files(__package__).joinpath("cards.csv").read_text(encoding="utf-8")
CARDS = {row["id"]: _read(row) for row in csv.DictReader(_TABLE.splitlines())}


def pile(name: str) -> list[str]:
    """Every copy of the `market`, `gems` or `starting` cards."""
    return [card.id for card in CARDS.values() if card.pile == name for _ in range(card.copies)]


def matches(card: str, only: str) -> bool:
    return only == "any" or CARDS[card].type == only
