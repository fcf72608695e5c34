"""Dragon's Breath for a learning agent. Each move is one action, and names amulets by slot."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from wyrmhall.engine import Encoding, Move, Observation, SeatView
from wyrmhall.games.dragons_breath.components import AMULETS_EACH, CARDS, RINGS, STONES
from wyrmhall.games.dragons_breath.shapes import OpenAmulet

_STONES = Counter(sorted(STONES))
_SLOTS = range(AMULETS_EACH)
_MOST_SPACES = max(len(card.spaces) for card in CARDS.values())
_MOST_POINTS = max(card.points for card in CARDS.values())
_SPACES = dict.fromkeys([*_STONES, "rainbow"], _MOST_SPACES)
_SETTINGS = {(stone, space): _MOST_SPACES for stone in _STONES for space in (stone, "rainbow")}
_EACH_CARD = dict.fromkeys(CARDS, 1)


class DragonsBreathEncoding(Encoding):
    def actions(self) -> Iterator[str]:
        yield from ("lift gently", "lift briskly")
        for count in (1, 2):
            for stones in combinations_with_replacement(_STONES, count):
                yield f"hoard {'+'.join(stones)}"
        for stone in _STONES:
            spots = [f"{slot} {space}" for slot in _SLOTS for space in (stone, "rainbow")]
            yield f"set_aside {stone}"
            yield from (f"place {stone} on {spot}" for spot in spots)
            for source, target in product(spots, spots):
                if source != target:
                    yield f"shift {stone} from {source} to {target}"

    def spell(self, view: SeatView, move: Move) -> Sequence[str]:
        if "lift" in move:
            return [f"lift {move['lift']}"]
        if "hoard" in move:
            return [f"hoard {'+'.join(move['hoard'])}"]
        if "set_aside" in move:
            return [f"set_aside {move['set_aside']}"]
        amulets = view.board["players"][str(view.seat)]["amulets"]
        target = f"{amulets[move['amulet']]['slot']} {move['space']}"
        if "place" in move:
            return [f"place {move['place']} on {target}"]
        source = f"{amulets[move['from_amulet']]['slot']} {move['from_space']}"
        return [f"shift {move['shift']} from {source} to {target}"]

    def observe(self, view: SeatView, out: Observation) -> None:
        board = view.board
        out.one_of("phase", board["phase"], ("lift", "collect", "over"))
        out.number("rounds_left", board["rounds"] - board["round"], board["rounds"])
        out.one_of("lifted", board["lifted"], range(RINGS + 1))
        out.flag("egg_fell", board["egg_fell"])
        for ring in range(1, RINGS + 1):
            out.counts("nest", board["nest"][str(ring)].values(), _STONES)
        for heap in ("fallen", "chest", "aside"):
            out.counts(heap, board[heap], _STONES)
        out.number("deck", board["deck"], len(CARDS))
        players = board["players"]
        completed = [card for player in players.values() for card in player["completed"]]
        out.counts("completed", completed, _EACH_CARD)
        for seat in self.seats_from(view.seat):
            player = players[str(seat)]
            out.flag("player.turn", board.get("turn") == seat)
            out.flag("player.fire_breather", board["fire_breather"] == seat)
            out.number("player.score", player["score"], 30)
            amulets = {amulet["slot"]: amulet for amulet in player["amulets"].values()}
            for slot in _SLOTS:
                _amulet(amulets.get(slot, {"slot": slot, "points": 0, "spaces": ()}), out)


def _amulet(amulet: OpenAmulet, out: Observation) -> None:
    gaps = [each["space"] for each in amulet["spaces"] if "stone" not in each]
    filled = [each for each in amulet["spaces"] if "stone" in each]
    out.number("amulet.points", amulet["points"], _MOST_POINTS)
    out.number("amulet.missing", len(gaps), _MOST_SPACES)
    out.counts("amulet.gaps", gaps, _SPACES)
    out.counts("amulet.stones", [(each["stone"], each["space"]) for each in filled], _SETTINGS)
    out.number("amulet.shifted", sum("shifted" in each for each in filled), _MOST_SPACES)
