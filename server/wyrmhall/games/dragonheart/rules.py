"""The rules: on a turn a player lays cards, collects, and draws."""

from wyrmhall.engine import Random, Result
from wyrmhall.games.dragonheart.components import (
    DECK,
    DRAGON_POINTS,
    HAND_SIZE,
    LAST_VOYAGE,
    SLOTS,
    TAKES,
)
from wyrmhall.games.dragonheart.shapes import Card, Event, Picture, Play
from wyrmhall.games.dragonheart.state import Player, State


def setup(random: Random) -> State:
    return State(players=(_deal(random), _deal(random)), turn=random.below(2))


def _deal(random: Random) -> Player:
    deck = list(DECK)
    random.shuffle(deck)
    return Player(hand=tuple(sorted(deck[-HAND_SIZE:])), deck=deck[:-HAND_SIZE])


def take_turn(state: State, seat: int, move: Play, random: Random) -> list[Event]:
    player = state.players[seat]
    picture, values = move["play"], tuple(move["values"])
    events: list[Event] = [{"kind": "played", "seat": seat, "picture": picture, "values": values}]

    hand = list(player.hand)
    for value in values:
        hand.remove((picture, value))
    laid = state.spaces[picture] + values
    slots = SLOTS[picture]
    state.put(picture, () if len(laid) == slots else laid)

    if len(laid) >= slots and (targets := TAKES[picture]):
        _take_stack(state, seat, move.get("take", targets[0]), random, events)
    if len(laid) == slots:
        _clear_slots(state, seat, picture, laid, events)

    deck, full = player.deck, HAND_SIZE + (state.dragon == seat)
    while deck and len(hand) < full:
        hand.append(deck.pop())
    hand.sort()
    player.hand, player.knows_top = tuple(hand), False

    state.turn = 1 - seat
    if state.last_turn:
        state.last_turn, state.over = False, True
    elif state.voyages >= LAST_VOYAGE or not deck:
        state.last_turn = True
        sailed = state.voyages >= LAST_VOYAGE
        events.append(
            {"kind": "last_turn", "seat": state.turn, "cause": "voyages" if sailed else "deck"}
        )
    return events


def _take_stack(
    state: State, seat: int, source: Picture, random: Random, events: list[Event]
) -> None:
    values = state.spaces[source]
    if not values:
        return
    state.put(source, ())
    _score(state.players[seat], [(source, value) for value in values])
    events.append({"kind": "collected", "seat": seat, "source": source, "count": len(values)})
    if source == "petrified_dragon" and state.dragon != seat:
        _take_dragon(state, seat, random, events)


def _take_dragon(state: State, seat: int, random: Random, events: list[Event]) -> None:
    loser, state.dragon = state.dragon, seat
    if loser is None:
        events.append({"kind": "dragon_taken", "seat": seat})
        return
    events.append({"kind": "dragon_taken", "seat": seat, "loser": loser})
    player = state.players[loser]
    if len(player.hand) > HAND_SIZE:
        hand = list(player.hand)
        player.deck.append(hand.pop(random.below(len(hand))))
        player.hand, player.knows_top = tuple(hand), True
        events.append({"kind": "card_returned", "seat": loser})


def _clear_slots(
    state: State, seat: int, picture: Picture, values: tuple[int, ...], events: list[Event]
) -> None:
    """Empty a space whose slots are full.

    Dwarves are collected. Ships sail, and the player collects the cards below them. Knights and
    huntresses go below the ship.
    """
    cards = [(picture, value) for value in values]
    if picture == "dwarf":
        _score(state.players[seat], cards)
        events.append({"kind": "collected", "seat": seat, "source": picture, "count": len(cards)})
    elif picture == "ship":
        if crew := list(state.below_ship):
            _score(state.players[seat], crew)
            events.append(
                {"kind": "collected", "seat": seat, "source": "below_ship", "count": len(crew)}
            )
        state.below_ship = ()
        state.voyages += 1
        events.append({"kind": "sailed", "seat": seat, "voyage": state.voyages})
    else:
        state.below_ship += tuple(cards)
        events.append({"kind": "boarded", "picture": picture})


def _score(player: Player, cards: list[Card]) -> None:
    player.pile = tuple(sorted([*player.pile, *cards]))
    for _, value in cards:
        player.score += value


def scores(state: State) -> list[int]:
    return [
        player.score + DRAGON_POINTS * (state.dragon == seat)
        for seat, player in enumerate(state.players)
    ]


def result(state: State) -> Result | None:
    if not state.over:
        return None
    green, red = scores(state)
    if green != red:
        return Result([int(red > green)], "most points")
    if state.dragon is not None:
        return Result([state.dragon], "the Great Dragon breaks the tie")
    return Result([0, 1], "a draw")
