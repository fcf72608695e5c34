"""A tiny game that keeps the contract, and versions of it that each break one point."""

import itertools
import secrets
from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from wyrmhall.engine import (
    Game,
    Options,
    Preset,
    Random,
    Result,
    SetupError,
    Shapes,
    StandingAnswer,
    StandingQuestion,
)

NAMES = list("abcdefghijklmnop")


class Board(TypedDict):
    table: list[str]
    hands: dict[str, int]


class Private(TypedDict):
    hand: list[str]


class Lay(TypedDict):
    lay: str


class Laid(TypedDict):
    kind: Literal["laid"]
    card: str


class ToyOptions(Options, frozen=True):
    hand: Annotated[int, Meta(title="Hand", ge=2, le=5)] = 4
    speed: Literal["slow", "fast"] = "slow"


@dataclass
class State:
    hands: list
    deck: list
    table: list = field(default_factory=list)


class Toy(Game[State]):
    """Each turn is two cards: the first is only laid, and the second is replaced from the deck."""

    id = "toy"
    name = "Toy"
    seats = (2, 3)
    shapes = Shapes(Board, Private, [Lay], [Laid])
    options_type = ToyOptions
    presets = (Preset("Large", (2,), 1, {"hand": 5}),)

    def complete_options(self, seats, options):
        if options["speed"] == "fast" and seats == 3:
            raise SetupError("a fast game takes 2 seats")

    def setup(self, seats, options, random):
        deck = NAMES.copy()
        random.shuffle(deck)
        hands = [sorted(deck.pop() for _ in range(options["hand"])) for _ in range(seats)]
        return State(hands, deck)

    def to_move(self, state):
        return [len(state.table) // 2 % len(state.hands)] if len(state.table) < 8 else []

    def legal_moves(self, state, seat):
        return [{"lay": card} for card in state.hands[seat]]

    def apply(self, state, seat, move, random):
        state.hands[seat].remove(move["lay"])
        state.table.append(move["lay"])
        if len(state.table) % 2 == 0:
            self.draw(state, seat)
        return [{"kind": "laid", "card": move["lay"]}]

    def draw(self, state, seat):
        state.hands[seat] = sorted([*state.hands[seat], state.deck.pop()])

    def public_view(self, state):
        hands = {str(seat): len(hand) for seat, hand in enumerate(state.hands)}
        return {"table": state.table.copy(), "hands": hands}

    def private_view(self, state, seat):
        return {"hand": state.hands[seat].copy()}

    def scores(self, state):
        return [sum(map(NAMES.index, hand)) for hand in state.hands]

    def result(self, state):
        scores = self.scores(state)
        return None if len(state.table) < 8 else Result([scores.index(max(scores))], "highest")

    def redeal(self, state, viewer, random):
        other = self.copy(state)
        seats = [seat for seat in range(len(state.hands)) if seat != viewer]
        other.deck = self.gather([*state.deck, *(c for seat in seats for c in state.hands[seat])])
        random.shuffle(other.deck)
        for seat in seats:
            other.hands[seat] = sorted(other.deck.pop() for _ in state.hands[seat])
        return other

    def gather(self, cards):
        return sorted(cards)

    def census(self, state):
        return Counter(itertools.chain(state.deck, state.table, *state.hands))

    def undoable(self, state, seat, move):
        return len(state.table) % 2 == 0


BROKEN = {}


def breaks(complaint):
    def register(game):
        BROKEN[game] = complaint
        return game

    return register


@breaks("did not end within 500 moves\n.* random play")
class Endless(Toy):
    def apply(self, state, seat, move, random):
        return []


@breaks("did not end within 500 moves\n.* default play")
class EndlessByDefault(Toy):
    def legal_moves(self, state, seat):
        return [{"lay": "nothing"}, *super().legal_moves(state, seat)]

    def apply(self, state, seat, move, random):
        return [] if move["lay"] == "nothing" else super().apply(state, seat, move, random)


@breaks("seat 1 is to move but has no legal move")
class Stuck(Toy):
    def legal_moves(self, state, seat):
        return [] if seat else super().legal_moves(state, seat)


@breaks("empty exactly when there is a result")
class NoResult(Toy):
    def result(self, state):
        return None


@breaks("winners that are distinct seats")
class WinnerFromNowhere(Toy):
    def result(self, state):
        return super().result(state) and Result([7], "highest")


@breaks("split one of the teams")
class SplitTeam(Toy):
    def teams(self, seats, options):
        return [list(range(seats))]


@breaks(r"the game raised ValueError.*\n.*the move was \{'lay': 'z'\}")
class ListsAnImpossibleMove(Toy):
    def legal_moves(self, state, seat):
        return super().legal_moves(state, seat) + [{"lay": "z"}] * (len(state.table) == 0)


@breaks("listed twice")
class ListsTwice(Toy):
    def legal_moves(self, state, seat):
        return super().legal_moves(state, seat) * 2


@breaks("a move changed the census: gained {}, lost {'.': 1}")
class LosesACard(Toy):
    def draw(self, state, seat):
        state.deck.pop()


@breaks("the same seed and moves gave a different game")
class OwnChance(Toy):
    def setup(self, seats, options, random):
        return super().setup(seats, options, Random(secrets.token_hex()))


@breaks("differs under PYTHONHASHSEED")
class IteratesASet(Toy):
    def legal_moves(self, state, seat):
        return [{"lay": card} for card in set(NAMES) if card in state.hands[seat]]


class Adds(Toy):
    def public_view(self, state):
        return super().public_view(state) | self.added()


@breaks(r"\$\.table\[0\] is None")
class SendsNone(Adds):
    def added(self):
        return {"table": [None]}


@breaks(r"\$\.hands\.0 is a float")
class SendsAFloat(Adds):
    def added(self):
        return {"hands": {"0": 1.0}}


@breaks("is beyond 2")
class SendsAHugeNumber(Adds):
    def added(self):
        return {"hands": {"0": 2**53 + 1}}


@breaks("the key 0, which is not a string")
class SendsAnIntegerKey(Adds):
    def added(self):
        return {"hands": {0: 1}}


@breaks(r"the board fits no declared shape.*undeclared key \$\.mood")
class SendsAnExtraKey(Adds):
    def added(self):
        return {"mood": "calm"}


@breaks("a private view fits no declared shape.*missing required field")
class LeavesOutAKey(Toy):
    def private_view(self, state, seat):
        return {}


@breaks("an event fits no declared shape")
class SendsAnUndeclaredEvent(Toy):
    def apply(self, state, seat, move, random):
        return super().apply(state, seat, move, random) + [{"kind": "end"}] * (
            not self.to_move(state)
        )


@breaks(r"a move cannot go on the wire: \$\.with is a tuple")
class MovesWithATuple(Toy):
    def legal_moves(self, state, seat):
        return [move | {"with": ()} for move in super().legal_moves(state, seat)]


@breaks("no schema can be made")
class HasImpossibleShapes(Toy):
    shapes = Shapes(TypedDict("Either", {"one": Lay | Laid}), Private, [Lay], [Laid])


@breaks("changed after it was returned")
class SharesItsState(Toy):
    def public_view(self, state):
        return super().public_view(state) | {"table": state.table}


@breaks("a move on a copy or a redeal changed the original")
class CopiesShallowly(Toy):
    def copy(self, state):
        return State([hand.copy() for hand in state.hands], state.deck.copy(), state.table)


@breaks("not equal to itself after pickling")
class DoesNotPickle(Toy):
    def setup(self, seats, options, random):
        state = super().setup(seats, options, random)
        return Incomparable(state.hands, state.deck)


class Incomparable(State):
    __eq__ = object.__eq__


class NeverUndoes(Toy):
    """The check of undos would notice these leaks as well."""

    def undoable(self, state, seat, move):
        return False


@breaks("a redeal for a spectator changed the board")
class ShowsTheDeck(Toy):
    def public_view(self, state):
        return super().public_view(state) | {"table": state.deck[-1:]}


@breaks("changed the board")
class LeaksByKeyOrder(NeverUndoes):
    def public_view(self, state):
        seats = sorted(range(len(state.hands)), key=state.hands.__getitem__)
        return super().public_view(state) | {"hands": {str(seat): 0 for seat in seats}}


@breaks(r"a redeal for seat \d changed the moves")
class LeaksByMoveOrder(NeverUndoes):
    def legal_moves(self, state, seat):
        return super().legal_moves(state, seat)[:: 1 if state.deck[0] < state.deck[1] else -1]


@breaks(r"a redeal for seat \d changed the private view")
class RedealsTheViewersHand(NeverUndoes):
    def redeal(self, state, viewer, random):
        return super().redeal(state, None, random)


@breaks("depends on how the hidden things lay")
class ShufflesUnsorted(Toy):
    def gather(self, cards):
        return cards


@breaks("never changes what seat 0 was dealt")
class RedealsNothing(Toy):
    def redeal(self, state, viewer, random):
        return self.copy(state)


@breaks("keeps what this move did not show")
class RedealsOnlyAtTheStart(Toy):
    def redeal(self, state, viewer, random):
        return self.copy(state) if state.table else super().redeal(state, viewer, random)


@breaks("never changes some hidden thing")
class RedealsPartOfTheDeck(Toy):
    def redeal(self, state, viewer, random):
        part = super().redeal(State(state.hands, state.deck[:2], state.table), viewer, random)
        return State(part.hands, part.deck + state.deck[2:], part.table)


@breaks("claims to be undoable reveals something")
class UndoesADraw(Toy):
    def apply(self, state, seat, move, random):
        return [*super().apply(state, seat, move, random), {"kind": "laid", "card": state.deck[0]}]


@breaks("the normal bot's move depends on more than seat")
class BotPeeks(Toy):
    """It remembers the last true deck that it saw, which no redeal can hide."""

    def redeal(self, state, viewer, random):
        self.seen = state.deck.copy()
        return super().redeal(state, viewer, random)

    def think(self, state, seat, level, random):
        moves = self.legal_moves(state, seat)
        return moves[NAMES.index(self.seen[0]) % len(moves)]


@breaks("ranks must be integers from 1")
class RanksWithTrue(Toy):
    def ranks(self, state, result):
        return [True] * len(state.hands)


@breaks("the game raised ValueError")
class BotInventsAMove(Toy):
    def think(self, state, seat, level, random):
        return {"lay": "z"}


def standing(*answers):
    return [StandingQuestion("turn", "My turn", answers)]


@breaks("'lowest' to 'turn' depends on hidden things")
class AnswersFromTheHand(Toy):
    standing_questions = standing(
        StandingAnswer("lowest", "Lay my lowest", lambda state, seat: {"lay": state.hands[seat][0]})
    )


@breaks("which is not legal in every deal")
class AnswersWithACardNotHeld(Toy):
    standing_questions = standing(StandingAnswer("a", "Lay a", lambda state, seat: {"lay": "a"}))


@breaks("ends by hidden things")
class EndsAnAnswerByTheHand(Toy):
    standing_questions = standing(
        StandingAnswer("a", "Wait", lambda *_: None, lambda state, seat, _: "a" in state.deck)
    )


@breaks("a standing id is used twice")
class HasAnAnswerTwice(Toy):
    standing_questions = standing(*[StandingAnswer("a", "Wait", lambda *_: None)] * 2)


@breaks("apply must return a list of events, which may be empty, not None")
class ForgetsItsEvents(Toy):
    def apply(self, state, seat, move, random):
        super().apply(state, seat, move, random)


@breaks("to_move must return a list of seats, which may be empty, not 0")
class NamesOneSeat(Toy):
    def to_move(self, state):
        return 0


@breaks("a Result whose winners are a list of seats")
class NamesOneWinner(Toy):
    def result(self, state):
        return super().result(state) and Result(0, "highest")
