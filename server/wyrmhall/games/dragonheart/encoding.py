"""Dragonheart for a learning agent. Each play is one action."""

from collections import Counter
from collections.abc import Iterable, Sequence

from wyrmhall.engine import Encoding, Observation, SeatView
from wyrmhall.games.dragonheart.components import DECK, HAND_SIZE, LAST_VOYAGE, SLOTS
from wyrmhall.games.dragonheart.moves import every_play
from wyrmhall.games.dragonheart.shapes import Card, Play

_ONE_DECK = Counter(DECK)
_BOTH_DECKS = Counter(DECK * 2)
_CREW = {card: count for card, count in _BOTH_DECKS.items() if card[0] in ("knight", "huntress")}
_VALUES = {
    picture: {value: slots - 1 for shown, value in DECK if shown == picture}
    for picture, slots in SLOTS.items()
}


def _name(play: Play) -> str:
    laid = f"{play['play']} {'+'.join(map(str, play['values']))}"
    return f"{laid} take {play['take']}" if "take" in play else laid


def _cards(cards: Iterable[Card]) -> list[Card]:
    return [(picture, value) for picture, value in cards]


class DragonheartEncoding(Encoding):
    def actions(self) -> Iterable[str]:
        return dict.fromkeys(map(_name, every_play()))

    def spell(self, view: SeatView, move: Play) -> Sequence[str]:
        return [_name(move)]

    def observe(self, view: SeatView, out: Observation) -> None:
        board, private = view.board, view.private
        out.counts("hand", _cards(private["hand"]), _ONE_DECK)
        out.counts("pile", _cards(private["pile"]), _BOTH_DECKS)
        out.number("score", private["score"], 100)
        out.flag("can_end", private.get("ending"))
        for picture, slots in SLOTS.items():
            space = board["spaces"][picture]
            if slots:
                out.one_of(f"{picture}.count", len(space["cards"]), range(slots))
                out.counts(f"{picture}.cards", space["cards"], _VALUES[picture])
            else:
                out.number(f"{picture}.count", space["count"], 10)
                out.one_of(f"{picture}.top", space.get("top"), _VALUES[picture])
        out.counts("below_ship", _cards(board["below_ship"]), _CREW)
        out.one_of("voyages", min(board["voyages"], LAST_VOYAGE), range(LAST_VOYAGE + 1))
        out.flag("last_turn", board.get("last_turn"))
        for seat in self.seats_from(view.seat):
            sizes = board["players"][str(seat)]
            out.flag("player.dragon", board.get("dragon") == seat)
            out.number("player.hand", sizes["hand"], HAND_SIZE + 1)
            out.number("player.deck", sizes["deck"], len(DECK))
            out.number("player.pile", sizes["pile"], len(DECK))
