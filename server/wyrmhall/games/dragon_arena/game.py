"""Dragon Arena as the server sees it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec

from wyrmhall.engine import Event, Game, Loadout, Move, Preset, Random
from wyrmhall.games.dragon_arena import bots, hidden, lending, moves, rules, views
from wyrmhall.games.dragon_arena.bestiary import BATTLE
from wyrmhall.games.dragon_arena.encoding import ArenaEncoding
from wyrmhall.games.dragon_arena.options import ArenaOptions
from wyrmhall.games.dragon_arena.shapes import SHAPES
from wyrmhall.games.dragon_arena.state import State, census


class DragonArena(Game[State]):
    id = "dragon-arena"
    name = "Dragon Arena"
    summary = "Pick three dragons, and outguess your rival: you both choose each move in secret."
    seats = (2,)
    shapes = SHAPES
    encoding_type = ArenaEncoding
    options_type = ArenaOptions
    presets = (
        Preset("Standard", seats=(2,), minutes=5),
        Preset("Quick duel", seats=(2,), minutes=2, options={"format": "duel"}),
        Preset("Volcano", seats=(2,), minutes=5, options={"arena": "volcano"}),
        Preset("Cavern", seats=(2,), minutes=5, options={"arena": "cavern"}),
        Preset("Peak", seats=(2,), minutes=5, options={"arena": "peak"}),
    )
    clock = (20_000, 90_000)
    takes_loadouts = True
    level_options: ClassVar[Mapping[str, Any]] = {"strength": "level"}

    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        return self.setup_with(seats, options, [None] * seats, random)

    def setup_with(
        self,
        seats: int,
        options: Mapping[str, Any],
        loadouts: Sequence[Loadout | None],
        random: Random,
    ) -> State:
        chosen = msgspec.convert(options, ArenaOptions)
        one, other = (lending.side_of(loadout, chosen, random) for loadout in loadouts)
        if chosen.format == "team":
            return State(chosen.arena, BATTLE.fighters, (one, other))
        one.picks = other.picks = (0,)
        state = State(chosen.arena, 1, (one, other))
        rules.begin(state)
        return state

    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        return moves.apply(state, seat, move)

    def copy(self, state: State) -> State:
        return state.copy()

    def undoable(self, state: State, seat: int, move: Move) -> bool:
        return not self.ends_turn(state, seat, move)

    def ends_turn(self, state: State, seat: int, move: Move) -> bool:
        """The picks make one turn, and every other choice is a turn of its own."""
        return state.phase != "pick" or len(state.sides[seat].picks) + 1 == state.team_size

    def scores(self, state: State) -> Sequence[int]:
        """The dragons that each seat has knocked out."""
        return [side.fallen() for side in reversed(state.sides)]

    def places_so_far(self, state: State) -> Sequence[int]:
        leaders = (0, 1) if state.phase == "pick" else rules.on_points(state).winners
        return [1 if seat in leaders else 2 for seat in (0, 1)]

    to_move = staticmethod(rules.to_move)
    legal_moves = staticmethod(moves.legal_moves)
    public_view = staticmethod(views.board)
    private_view = staticmethod(views.private)
    result = staticmethod(rules.result)
    redeal = staticmethod(hidden.redeal)
    think = staticmethod(bots.think)
    census = staticmethod(census)
    sample_loadout = staticmethod(lending.sample_loadout)
    anonymous_loadout = staticmethod(lending.anonymous_loadout)
