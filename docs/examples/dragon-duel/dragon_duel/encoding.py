"""Dragon Duel for a learning agent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from dragon_duel.rules import DECK
from wyrmhall.engine import Encoding, Move, Observation, SeatView

COPIES = Counter(DECK)


class DuelEncoding(Encoding):
    splits_moves = True

    def actions(self) -> Iterator[str]:
        yield from ("end_turn", "boost False", "boost True")
        yield from (f"{deed} {dragon}" for deed in ("play", "attack") for dragon in COPIES)
        for enemy, defender in product(range(1, self.seats), [*COPIES, None]):
            yield f"target +{enemy} {defender}"

    def spell(self, view: SeatView, move: Move) -> Sequence[str]:
        if move["action"] == "end_turn":
            return ["end_turn"]
        if move["action"] == "play":
            return [f"play {move['dragon']}"]
        enemy = (move["enemy"] - view.seat) % self.seats
        target = f"target +{enemy} {move.get('defender')}"
        return [f"attack {move['dragon']}", target, f"boost {move['boost']}"]

    def observe(self, view: SeatView, out: Observation) -> None:
        out.counts("hand", view.private["hand"], COPIES)
        for seat in self.seats_from(view.seat):
            side = view.board["players"][str(seat)]
            out.number("player.tokens", side["tokens"], view.board["goal"])
            out.number("player.deck", side["deck"], len(DECK))
            out.counts("player.dragons", side["dragons"], COPIES)
            out.counts("player.discards", side["discards"], COPIES)
