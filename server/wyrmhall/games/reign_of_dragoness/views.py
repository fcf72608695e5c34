"""What each viewer is shown. Parts are cached, so that a diff can skip the unchanged ones."""

from collections import Counter
from functools import cache, lru_cache

from wyrmhall.games.reign_of_dragoness.cards import (
    DECKS,
    DRAGONESS,
    IDS,
    SPECIALS,
    SUITS,
    WILDS,
    Card,
    number_of,
    suit_of,
)
from wyrmhall.games.reign_of_dragoness.shapes import Board, CardInfo, Laid, Played, Player, Private
from wyrmhall.games.reign_of_dragoness.state import Layer, State

_KEYS = [str(seat) for seat in range(max(DECKS))]


def board(state: State) -> Board:
    players = map(_player, map(len, state.hands), state.points, state.passed)
    view: Board = {
        "round": min(len(state.history) + 1, state.rounds),
        "rounds": state.rounds,
        "phase": "over",
        "players": dict(zip(_KEYS, players, strict=False)),
        "pile": tuple(map(_laid, state.pile)),
        "spent": _ids(state.spent),
        "aside": len(state.aside),
        "history": state.history,
        "cards": _catalogue(len(state.hands)),
    }
    if state.went_out:
        view["went_out"] = _laid(state.went_out)
    if not state.over:
        view["turn"] = state.turn
        view["phase"] = "follow" if state.pile else "lead" if state.opened else "open"
        if view["phase"] == "open":
            view["opening"] = IDS[state.opening]
    return view


def private(state: State, seat: int) -> Private:
    return _hand(state.hands[seat])


def played(layer: Layer) -> Played:
    return {"kind": "played", **_laid(layer)}


@lru_cache(maxsize=4_096)
def _hand(cards: tuple[Card, ...]) -> Private:
    return {"hand": tuple(map(IDS.__getitem__, cards))}


@lru_cache(maxsize=2_048)
def _ids(cards: tuple[Card, ...]) -> tuple[str, ...]:
    return tuple(map(IDS.__getitem__, cards))


@cache
def _player(hand: int, points: int, passed: bool) -> Player:
    return {"hand": hand, "points": points, "passed": passed}


@lru_cache(maxsize=8_192)
def _laid(layer: Layer) -> Laid:
    pattern = layer.pattern
    laid: Laid = {
        "seat": layer.seat,
        "pattern": pattern.move["pattern"],
        "cards": pattern.move["cards"],
        "numbers": pattern.move["numbers"],
        "revived": layer.revived,
        "revivable": pattern.revivable,
    }
    if pattern.strength != DRAGONESS:
        laid["suit"] = SUITS[suit_of(pattern.strength)]
    return laid


@cache
def _catalogue(seats: int) -> dict[str, CardInfo]:
    return {IDS[card]: _describe(card, copies) for card, copies in Counter(DECKS[seats]).items()}


def _describe(card: Card, copies: int) -> CardInfo:
    if card < DRAGONESS:
        suit, number = SUITS[suit_of(card)], number_of(card)
        return CardInfo(
            name=f"{suit.title()} {number}",
            type="dragon",
            copies=copies,
            number=number,
            suit=suit,
            jewels=suit_of(card) + 1,
        )
    name, text = SPECIALS[IDS[card]]["name"], SPECIALS[IDS[card]]["text"]
    if card == DRAGONESS:
        return CardInfo(name=name, type="dragoness", copies=copies, number=13, text=text)
    if card not in WILDS:
        return CardInfo(name=name, type="revive", copies=copies, text=text)
    wild = WILDS[card]
    return CardInfo(
        name=name,
        type="wild",
        copies=copies,
        number=wild.alone,
        suit=SUITS[wild.suit],
        jewels=wild.suit + 1,
        lowest=wild.numbers[0],
        highest=wild.numbers[-1],
        text=text,
    )
