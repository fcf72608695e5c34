"""The rules of Reign of Dragoness."""

from collections.abc import Sequence

from wyrmhall.engine import Move, Random, Result
from wyrmhall.games.reign_of_dragoness.cards import DECKS, DRAGONESS, IDS, REVIVE
from wyrmhall.games.reign_of_dragoness.patterns import Pattern, all_patterns, declared, patterns
from wyrmhall.games.reign_of_dragoness.shapes import (
    Dealt,
    Event,
    Pass,
    Passed,
    PileWon,
    RoundEnded,
    RoundScore,
)
from wyrmhall.games.reign_of_dragoness.state import Layer, State, is_empty
from wyrmhall.games.reign_of_dragoness.views import played

HAND = 13
PASS = Pass(action="pass")
POINTS = (3, 2, 1)


def setup(seats: int, rounds: int, random: Random) -> State:
    state = State(rounds, hands=[()] * seats, passed=[False] * seats, points=(0,) * seats)
    deal(state, random)
    return state


def deal(state: State, random: Random) -> None:
    """Shuffle the whole deck and deal. Whoever holds the lowest dragon opens."""
    seats = len(state.hands)
    deck = list(DECKS[seats])
    random.shuffle(deck)
    state.hands = [tuple(sorted(deck[seat * HAND : (seat + 1) * HAND])) for seat in range(seats)]
    state.aside = tuple(sorted(deck[seats * HAND :]))
    state.pile, state.spent, state.turns, state.passed = (), (), (), [False] * seats
    state.opening, state.turn = min((hand[0], seat) for seat, hand in enumerate(state.hands))


def legal_moves(state: State, seat: int) -> Sequence[Move]:
    hand = state.hands[seat]
    if not state.pile:
        leads = all_patterns(hand)
        if not state.opened:
            return [lead.move for lead in leads if state.opening in lead.cards]
        return [lead.move for lead in leads]

    top = state.pile[-1].pattern
    replies = patterns(hand, top.form)
    moves: list[Move] = [PASS]
    moves += [reply.move for reply in replies if reply.strength > top.strength]
    if REVIVE in hand and top.revivable:
        moves += [revival(reply) for reply in replies if reply.strength < top.strength]
    return moves


def revival(pattern: Pattern) -> Move:
    return {**pattern.move, "action": "revive"}


def apply(state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
    if move["action"] == "pass":
        return pass_turn(state)
    return lay(state, declared(move["cards"], move["numbers"]), move["action"] == "revive", random)


def pass_turn(state: State) -> list[Event]:
    state.passed[state.turn] = True
    state.turns += ((state.turn, state.pile[-1]),)
    return [Passed(kind="passed", seat=state.turn), *go_on(state)]


def lay(state: State, pattern: Pattern, revived: bool, random: Random) -> list[Event]:
    seat = state.turn
    layer = Layer(seat, pattern.faces, revived)
    hand = list(state.hands[seat])
    for card in pattern.cards:
        hand.remove(card)
    if revived:
        hand.remove(REVIVE)
        state.passed = [False] * len(state.hands)
    state.hands[seat] = tuple(hand)
    state.pile += (layer,)
    state.turns += ((seat, layer),)

    if is_empty(state.hands[seat]):
        return [played(layer), *end_round(state, random)]
    if pattern.strength == DRAGONESS:
        clear_pile(state)
        return [played(layer), PileWon(kind="pile_won", seat=seat, by="dragoness")]
    return [played(layer), *go_on(state)]


def go_on(state: State) -> list[Event]:
    """Move to the next seat that has not passed. If it made the last play, it wins the pile."""
    seats = len(state.hands)
    state.turn = (state.turn + 1) % seats
    while state.passed[state.turn]:
        state.turn = (state.turn + 1) % seats
    if state.turn != state.pile[-1].seat:
        return []
    clear_pile(state)
    return [PileWon(kind="pile_won", seat=state.turn, by="passes")]


def clear_pile(state: State) -> None:
    for layer in state.pile:
        state.spent += layer.cards
    state.pile, state.passed = (), [False] * len(state.hands)


def round_points(left: Sequence[int]) -> list[int]:
    """Each seat's points. Tied seats share the better place, and the next places are skipped."""
    places = [sum(other < own for other in left) for own in left]
    return [POINTS[place] if place < len(POINTS) else 0 for place in places]


def end_round(state: State, random: Random) -> list[Event]:
    left = [len(hand) - hand.count(REVIVE) for hand in state.hands]
    score = RoundScore(winner=state.turn, left=left, points=round_points(left))
    state.history += (score,)
    state.went_out = state.pile[-1]
    state.points = tuple(map(sum, zip(state.points, score["points"], strict=True)))
    ended = RoundEnded(kind="round_ended", round=len(state.history), **score)
    if state.over:
        state.aside = tuple(sorted(sum(state.hands, state.aside)))
        state.hands = [()] * len(state.hands)
        return [ended]
    deal(state, random)
    number = len(state.history) + 1
    return [ended, Dealt(kind="dealt", round=number, seat=state.turn, opening=IDS[state.opening])]


def result(state: State) -> Result | None:
    if not state.over:
        return None
    most = max(state.points)
    winners = [seat for seat, points in enumerate(state.points) if points == most]
    return Result(winners, "most points" if len(winners) == 1 else "a tie for most points")
