"""Hero Realms as the engine sees it."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from wyrmhall.engine.game import Event, Game, Level, Move, Options, Preset, Result, SetupError, View
from wyrmhall.engine.randomness import Random
from wyrmhall.games.hero_realms import hidden, moves, rules, views
from wyrmhall.games.hero_realms.bot import Bot
from wyrmhall.games.hero_realms.cards import FIRE_GEM
from wyrmhall.games.hero_realms.encoding import HeroRealmsEncoding
from wyrmhall.games.hero_realms.formats import FORMATS
from wyrmhall.games.hero_realms.shapes import SHAPES
from wyrmhall.games.hero_realms.state import State
from wyrmhall.games.hero_realms.taste import Taste, TunedTaste


class HeroRealmsOptions(Options, frozen=True, kw_only=True):
    format: Annotated[
        Literal["free-for-all", "hunter-first-blood", "hunter-last-standing", "hydra", "emperor"],
        Meta(
            title="Format",
            description="Who fights whom. The hunts take 3 to 6 seats, Hydra 4 and Emperor 6.",
        ),
    ] = "free-for-all"
    max_rounds: Annotated[
        int,
        Meta(
            title="Round limit",
            description="After this many rounds, the side with the most health wins.",
            ge=1,
            le=500,
        ),
    ] = 100
    share_pools: Annotated[
        bool,
        Meta(
            title="Share pools",
            description="In Hydra, a teammate's gold or combat completes a purchase or a stun.",
        ),
    ] = True


class HeroRealms(Game[State]):
    id = "hero-realms"
    name = "Hero Realms"
    summary = "Buy champions and spells, build a deck, and bring your rivals' health to zero."
    seats = (2, 3, 4, 5, 6)
    shapes = SHAPES
    encoding_type = HeroRealmsEncoding
    options_type = HeroRealmsOptions
    version = 2
    clock = (75_000, 240_000)
    search_budget = 1
    """The hard bot does not search, so a busy server has nothing to save on it."""
    presets = (
        Preset("Free-for-all", seats, 20),
        Preset("Eight rounds", seats, 10, {"max_rounds": 8}),
        Preset("Hunter: first blood", (3, 4, 5, 6), 25, {"format": "hunter-first-blood"}),
        Preset("Hunter: last standing", (3, 4, 5, 6), 35, {"format": "hunter-last-standing"}),
        Preset("Hydra", (4,), 25, {"format": "hydra"}),
        Preset("Emperor", (6,), 35, {"format": "emperor"}),
    )

    def at_version(self, version: int) -> "HeroRealms | None":
        return {1: _FirstRules(), self.version: self}.get(version)

    def complete_options(self, seats: int, options: dict[str, Any]) -> None:
        allowed = FORMATS[options["format"]].seats
        if seats not in allowed:
            listed = ", ".join(map(str, allowed))
            raise SetupError(f"The {options['format']} format takes {listed} seats, not {seats}")

    def teams(self, seats: int, options: Mapping[str, Any]) -> Sequence[Sequence[int]]:
        return [list(side) for side in FORMATS[options["format"]].sides(seats)]

    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        return rules.setup(seats, options, random, self.version)

    def to_move(self, state: State) -> Sequence[int]:
        return rules.to_move(state)

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        return moves.legal_moves(state, state.players[seat])

    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        return rules.apply(state, seat, move, random)

    def public_view(self, state: State) -> View:
        return views.public_view(state)

    def private_view(self, state: State, seat: int) -> View:
        return views.private_view(state, seat)

    def scores(self, state: State) -> Sequence[int]:
        return [player.health for player in state.players]

    def result(self, state: State) -> Result | None:
        return state.result

    def knocked_out(self, state: State) -> Collection[int]:
        return state.fallen

    def places_so_far(self, state: State) -> Sequence[int]:
        return rules.places(state, rules.healthiest(state))

    def copy(self, state: State) -> State:
        return state.copy()

    def redeal(self, state: State, viewer: int | None, random: Random) -> State:
        return hidden.redeal(state, viewer, random)

    def undoable(self, state: State, seat: int, move: Move) -> bool:
        return hidden.undoable(state, seat, move)

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        player = state.players[seat]
        taste = TunedTaste if level == "hard" else Taste
        return Bot(state, player, taste(state, player)).choose()

    def census(self, state: State) -> Counter[Hashable]:
        count: Counter[Hashable] = Counter({FIRE_GEM: state.fire_gems})
        count.update(filter(None, state.market + state.market_deck + state.sacrificed))
        for player in state.players:
            count.update(player.cards())
        return count


class _FirstRules(HeroRealms):
    """Before an attack could be for exactly the target's health."""

    version = 1
