"""The cards, as integers that sort in the order in which a hand is shown.

A dragon's integer is also its strength: 8 * (number - 1) + suit.
"""

import tomllib
from importlib.resources import files
from typing import NamedTuple

Card = int

_DATA = tomllib.loads(files(__package__).joinpath("cards.toml").read_text(encoding="utf-8"))

SUITS: tuple[str, ...] = tuple(_DATA["suits"])
SPECIALS = _DATA["specials"]
NUMBERS = range(1, 13)


def strength(number: int, suit: int) -> int:
    return (number - 1) * len(SUITS) + suit


def number_of(strength: int) -> int:
    return strength // len(SUITS) + 1


def suit_of(strength: int) -> int:
    return strength % len(SUITS)


IDS: tuple[str, ...] = (*(f"{suit}-{number}" for number in NUMBERS for suit in SUITS), *SPECIALS)
CARDS = {card_id: card for card, card_id in enumerate(IDS)}

# The Dragoness comes right after the highest 12, so her integer is the strength of a 13.
DRAGONESS = CARDS["dragoness"]
REVIVE = CARDS["revive"]


class Wild(NamedTuple):
    suit: int
    numbers: range
    alone: int


WILDS = {
    CARDS[card_id]: Wild(
        SUITS.index(wild["suit"]), range(wild["lowest"], wild["highest"] + 1), wild["alone"]
    )
    for card_id, special in SPECIALS.items()
    if (wild := special.get("wild"))
}

DECKS: dict[int, tuple[Card, ...]] = {
    seats: (
        *(strength(number, suit) for number in NUMBERS for suit in range(deck["suits"])),
        *sorted(CARDS[name] for name, count in deck["specials"].items() for _ in range(count)),
    )
    for deck in _DATA["decks"]
    for seats in deck["seats"]
}
