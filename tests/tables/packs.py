"""A plug-in game to which each seat brings a pack of coins, and the supplier of those packs."""

from collections import Counter
from typing import TypedDict

from wyrmhall.engine import Game, Options, Result, Shapes

PACKS = {}


async def packs_of(users):
    return {user: PACKS[user] for user in users if user in PACKS}


class PackOptions(Options, frozen=True):
    even: bool = False


class Board(TypedDict):
    labels: list[str]
    coins: list[list[int]]


class Nothing(TypedDict):
    pass


class Spend(TypedDict):
    coin: int


class Packs(Game):
    """The seats spend their coins in turn, and whoever spends most wins."""

    id = name = "packs"
    seats = (2,)
    shapes = Shapes(Board, Nothing, [Spend], [])
    options_type = PackOptions
    level_options = {"even": True}  # noqa: RUF012

    def setup(self, seats, options, random):
        return self.setup_with(seats, options, [None] * seats, random)

    def setup_with(self, seats, options, loadouts, random):
        packs = [each or {"coins": [1, 2]} for each in loadouts]
        return {
            "labels": [pack.get("label", "") for pack in packs],
            "coins": [[1, 2] if options["even"] else self.keep(pack["coins"]) for pack in packs],
            "spent": [[], []],
        }

    def keep(self, coins):
        return coins.copy()

    def sample_loadout(self, random):
        return {"coins": (random.roll(9), 10), "label": "Purse"}

    def anonymous_loadout(self, loadout):
        return {"coins": loadout["coins"]}

    def to_move(self, state):
        seat = sum(map(len, state["spent"])) % 2
        return [seat] if state["coins"][seat] else []

    def legal_moves(self, state, seat):
        return [{"coin": coin} for coin in state["coins"][seat]]

    def apply(self, state, seat, move, random):
        state["coins"][seat].remove(move["coin"])
        state["spent"][seat].append(move["coin"])
        return []

    def public_view(self, state):
        return {"labels": list(state["labels"]), "coins": [list(each) for each in state["coins"]]}

    def private_view(self, state, seat):
        return {}

    def scores(self, state):
        return [sum(each) for each in state["spent"]]

    def result(self, state):
        scores = self.scores(state)
        winners = [seat for seat in (0, 1) if scores[seat] == max(scores)]
        return None if self.to_move(state) else Result(winners, "spent")

    def redeal(self, state, viewer, random):
        return self.copy(state)

    def census(self, state):
        return Counter(coin for pile in state["coins"] + state["spent"] for coin in pile)
