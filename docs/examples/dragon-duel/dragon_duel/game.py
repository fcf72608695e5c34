"""Dragon Duel as the server sees it."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from dragon_duel import rules
from dragon_duel.encoding import DuelEncoding
from dragon_duel.rules import State
from dragon_duel.shapes import SHAPES, Board, Private, Side
from wyrmhall.engine import Event, Game, Level, Move, Options, Preset, Random, Result


class DuelOptions(Options, frozen=True):
    goal: Annotated[
        int, Meta(title="Goal", description="The tokens that end the game.", ge=5, le=30)
    ] = 15


class DragonDuel(Game[State]):
    id = "dragon-duel"
    name = "Dragon Duel"
    summary = "Send your dragons into battle, and win tokens for every victory."
    seats = (2, 3, 4)
    shapes = SHAPES
    options_type = DuelOptions
    presets = (
        Preset("Standard", seats=(2, 3, 4), minutes=5),
        Preset("Short", seats=(2, 3, 4), minutes=3, options={"goal": 8}),
    )
    encoding_type = DuelEncoding
    web_folder = Path(__file__).parent / "web"

    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        return State([rules.deal(random) for _ in range(seats)], options["goal"])

    def to_move(self, state: State) -> Sequence[int]:
        return [] if state.over else [state.turn]

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        return rules.legal_moves(state)

    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        if move["action"] == "play":
            return rules.play(state, move["dragon"])
        if move["action"] == "attack":
            return rules.attack(state, move) + rules.end_turn(state)
        return rules.end_turn(state)

    def public_view(self, state: State) -> Board:
        players = {
            str(seat): Side(
                tokens=player.tokens,
                dragons=player.dragons.copy(),
                discards=player.discards.copy(),
                hand=len(player.hand),
                deck=len(player.deck),
            )
            for seat, player in enumerate(state.players)
        }
        return Board(goal=state.goal, players=players)

    def private_view(self, state: State, seat: int) -> Private:
        return Private(hand=state.players[seat].hand.copy())

    def scores(self, state: State) -> Sequence[int]:
        return [player.tokens for player in state.players]

    def result(self, state: State) -> Result | None:
        if not state.over:
            return None
        tokens = self.scores(state)
        return Result([s for s, own in enumerate(tokens) if own == max(tokens)], "most tokens")

    def redeal(self, state: State, viewer: int | None, random: Random) -> State:
        other = self.copy(state)
        for seat, player in enumerate(other.players):
            unseen = sorted(player.deck if seat == viewer else player.deck + player.hand)
            random.shuffle(unseen)
            if seat != viewer:
                player.hand = sorted(unseen.pop() for _ in player.hand)
            player.deck = unseen
        return other

    def census(self, state: State) -> Counter[Hashable]:
        return Counter(
            (seat, dragon)
            for seat, player in enumerate(state.players)
            for dragon in player.hand + player.deck + player.dragons + player.discards
        )

    def undoable(self, state: State, seat: int, move: Move) -> bool:
        return move["action"] == "play" and move["dragon"] not in rules.DRAWS_A_CARD

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        """Field the strongest dragon, then make the cheapest attack that wins."""
        moves = self.legal_moves(state, seat)
        if plays := [move for move in moves if move["action"] == "play"]:
            return plays[-1]
        wins = [move for move in moves[1:] if rules.fight(move) == "won"]
        return min(wins, key=lambda win: (win["boost"], -win.get("defender", 0)), default=moves[0])
