"""Wins that can be had in this turn, found with the rules themselves and not by judgement."""

import heapq
import itertools
from collections.abc import Hashable, Sequence

from wyrmhall.engine import FastRandom, Move
from wyrmhall.games.dragonlance import rules, turns
from wyrmhall.games.dragonlance.board import TOWER, Hex, distance
from wyrmhall.games.dragonlance.bot import odds
from wyrmhall.games.dragonlance.components import CEILING
from wyrmhall.games.dragonlance.flight import OWING
from wyrmhall.games.dragonlance.moves import PASS, legal_moves
from wyrmhall.games.dragonlance.state import Dragon, Play, State

MOST_POSITIONS = 300
"""Where a search gives up. Only a way that is blocked, with many points to spare, takes so many."""


def winning_move(state: State, seat: int, moves: Sequence[Move]) -> Move | None:
    """The first move of the shortest way to win in this turn, if there is one."""
    if moves[0]["action"] == "pick_die":
        return next((move for move in moves if _flight_to_win(_after(state, move))), None)
    if step := _flight_to_win(state):
        return step
    if _is_last_turn(state) and list(turns.result_on_time(state).winners) == [seat]:
        return moves[0]  # The default move risks nothing.
    return next((move for move in moves if _kills_last_enemy(state, seat, move)), None)


def _is_last_turn(state: State) -> bool:
    last = [colour for colour, horde in state.hordes.items() if horde.dragons][-1]
    return state.round == state.max_rounds and state.turn.horde == last


def _kills_last_enemy(state: State, seat: int, move: Move) -> bool:
    """Whether the move is an attack that ends the game whatever the dice."""
    counts = state.dragon_counts()
    if move.get("aim") != "damage" or sum(counts) - counts[seat] > 1:
        return False
    attacker, target = state.dragons[move["dragon"]], state.dragons[move["target"]]
    height = odds.height(state, target, target.hex, target.altitude) - attacker.gear.damage
    return odds.blow(move["attack"] - move["defence"], height).kill == 1


def _flight_to_win(state: State) -> Move | None:
    """A step toward landing the Lancer, or toward taking the lance as the game ends."""
    horde = state.hordes[state.turn.horde]
    if state.lancer in horde.dragons:
        friends = (None, *horde.dragons)
        lair = [at for at in state.lair(state.turn.horde) if state.occupant.get(at) in friends]
        # Passwall may be dispelled, so a way without it comes first, even if it is longer.
        steps = (_first_step(state, state.lancer, lair, 0, cast) for cast in (False, True) if lair)
    elif not state.lancer and _is_last_turn(state):
        steps = (_first_step(state, name, [TOWER], CEILING, True) for name in horde.dragons)
    else:
        return None
    return next(filter(None, steps), None)


def _first_step(
    state: State, name: str, ends: Sequence[Hex], altitude: int, passwall: bool
) -> Move | None:
    """The first move of a shortest flight to one of `ends` within the turn's points, by A*."""

    def need(dragon: Dragon, via: Hex) -> int:
        hexes = distance(dragon.hex, via) + min(distance(via, end) for end in ends)
        return hexes + abs(dragon.altitude - altitude)

    def may_help(state: State, move: Move) -> bool:
        """A step of the flyer, or of a dragon that must move first or may be in its way."""
        is_step = move["action"] in ("fly", "climb", "descend")
        if not is_step and not (passwall and move.get("spell") == "passwall"):
            return False
        flyer, mover = state.dragons[name], state.dragons[move["dragon"]]
        if mover is flyer or mover.place in OWING or mover.altitude > CEILING:
            return True
        gives_way = move["action"] == "fly" or mover.altitude == 0
        return gives_way and need(flyer, mover.hex) < state.turn.points

    if need(state.dragons[name], state.dragons[name].hex) > state.turn.points:
        return None
    order = itertools.count()
    seen: set[Hashable] = set()
    # The most points to spare come first, and then the fewest left to fly.
    queue: list[tuple[int, int, int, State, Move | None]] = [(0, 0, next(order), state, None)]
    while queue and len(seen) < MOST_POSITIONS:
        _, left, _, now, first = heapq.heappop(queue)
        if first and not left:
            return first
        spots = tuple((each.hex, each.altitude) for each in now.members(now.turn.horde))
        if (spots, now.turn.trend.get(name)) in seen:
            continue
        seen.add((spots, now.turn.trend.get(name)))
        assert now.question
        for move in legal_moves(now, now.question):
            if may_help(now, move):
                then = _after(now, move)
                left = need(then.dragons[name], then.dragons[name].hex)
                if left <= then.turn.points:
                    spare = then.turn.points - left
                    heapq.heappush(queue, (-spare, left, next(order), then, first or move))
    return None


def _after(state: State, move: Move) -> State:
    """The state after a move that nobody dispels."""
    play = Play(state.copy(), FastRandom(0))
    rules.apply(play, move)
    while play.state.question and play.state.question.phase == "dispel":
        rules.apply(play, PASS)
    return play.state
