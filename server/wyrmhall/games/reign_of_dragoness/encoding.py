"""Reign of Dragoness for a learning agent.

Wilds make too many patterns to list. So a play is first its form and top number, such as
`play run of 3 to 7`, and then its cards from the weakest.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wyrmhall.engine import Encoding, Move, Observation, SeatView
from wyrmhall.games.reign_of_dragoness.cards import DECKS, IDS, SUITS
from wyrmhall.games.reign_of_dragoness.patterns import FORMS
from wyrmhall.games.reign_of_dragoness.rules import HAND, POINTS

_NUMBERS = range(1, 14)


def _form(action: str, kind: str, size: int, top: int) -> str:
    if kind == "single":
        return f"{action} single {top}"
    return f"{action} {kind} of {size} {'to' if kind == 'run' else 'at'} {top}"


class ReignEncoding(Encoding):
    splits_moves = True

    def __init__(self, seats: int, options: Mapping[str, Any]) -> None:
        super().__init__(seats, options)
        self._deck = Counter(IDS[card] for card in DECKS[seats])

    def actions(self) -> Iterator[str]:
        yield "pass"
        for action in ("play", "revive"):
            for kind, size in FORMS:
                tops = {"single": _NUMBERS, "set": _NUMBERS[:-1], "run": _NUMBERS[size - 1 :]}
                yield from (_form(action, kind, size, top) for top in tops[kind])
        yield from (f"with {card}" for card in self._deck if card != "revive")

    def spell(self, view: SeatView, move: Move) -> Sequence[str]:
        if move["action"] == "pass":
            return ["pass"]
        form = _form(move["action"], move["pattern"], len(move["cards"]), move["numbers"][-1])
        return [form, *(f"with {card}" for card in move["cards"])]

    def observe(self, view: SeatView, out: Observation) -> None:
        board, hand, pile = view.board, view.private["hand"], view.board["pile"]
        gone = [*board["spent"], *(card for laid in pile for card in laid["cards"])]
        gone += ["revive" for laid in pile if laid["revived"]]
        out.counts("hand", hand, self._deck)
        out.counts("unseen", (self._deck - Counter([*hand, *gone])).elements(), self._deck)
        faces = [board["cards"][card] for card in hand]
        numbers = [face["number"] for face in faces if face["type"] in ("dragon", "dragoness")]
        out.counts("hand.numbers", numbers, dict.fromkeys(_NUMBERS, 5))
        out.one_of("phase", board["phase"], ("open", "lead", "follow", "over"))
        out.one_of("opening", board.get("opening"), self._deck)
        out.number("rounds_left", board["rounds"] - board["round"], board["rounds"])

        top = pile[-1] if pile else {}
        out.one_of("top.form", (top["pattern"], len(top["cards"])) if top else None, FORMS)
        out.one_of("top.number", top["numbers"][-1] if top else None, _NUMBERS)
        out.one_of("top.suit", top.get("suit"), SUITS)
        out.flag("top.revivable", top.get("revivable"))
        for seat in self.seats_from(view.seat):
            player = board["players"][str(seat)]
            out.flag("player.turn", board.get("turn") == seat)
            out.flag("player.on_top", top.get("seat") == seat)
            out.flag("player.passed", player["passed"])
            out.number("player.hand", player["hand"], HAND)
            out.number("player.points", player["points"], POINTS[0] * board["rounds"])
