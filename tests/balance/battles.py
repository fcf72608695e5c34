"""Plays level battles between teams drawn at random, by the real rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from operator import mul

import msgspec

from wyrmhall.engine import Random, choose_move
from wyrmhall.engine.randomness import FastRandom
from wyrmhall.games.dragon_arena import DragonArena, rules
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.bots import hard
from wyrmhall.games.dragon_arena.bots.evaluation import WIN
from wyrmhall.games.dragon_arena.bots.matrix import draw
from wyrmhall.games.dragon_arena.moves import as_move
from wyrmhall.games.dragon_arena.state import Choice, State
from wyrmhall.games.dragon_arena.teams import (
    PRICES,
    TEAM_SIZE,
    TRAINING_POINTS,
    Dragon,
    Strength,
    Team,
    cost,
)

GAME = DragonArena()
ARENAS = list(BATTLE.arenas)
TRAININGS = [
    Strength(*bought)
    for bought in product(range(TRAINING_POINTS + 1), repeat=3)
    if 0 <= TRAINING_POINTS - cost(Strength(*bought)) < min(msgspec.structs.astuple(PRICES))
]
"""Every way of spending the points that leaves too few to buy more."""

Strategy = Callable[[State, int, Random], Choice]


@dataclass
class Battle:
    """The pairs are by seat. `score` is seat 0's: 1, 0, or a half for a draw."""

    arena: str
    artifacts: tuple[str, str]
    trainings: tuple[Strength, Strength]
    species: tuple[set[str], ...] = ()
    moves: tuple[str, ...] = ()
    rounds: int = 0
    score: float = 0.5
    luck: float = 0.0
    """What the hard bots' dice added to `score`, by their own evaluation. It averages zero."""
    positions: list[tuple[State, float]] = field(default_factory=list)
    """If asked for: the state after each round, and the luck until then."""

    def score_of(self, seat, *, steady=False):
        """A steady score has the luck taken out. It has the same mean, and far less spread."""
        score = self.score - self.luck if steady else self.score
        return 1 - score if seat else score


def self_play(seed, count, *, keep_positions=False):
    """Hard against hard, in each arena by turns.

    The three are picked at random, so that a weak species cannot hide on the bench.
    """
    for number in range(count):
        yield _play(f"{seed} {number}", ARENAS[number % len(ARENAS)], {}, keep_positions)


def challenge(strategy, seed, count):
    """Yield each battle of a strategy against the hard bot, with the strategy's seat.

    The hard bot makes the picks and replacements for both, so only the rounds differ.
    """
    for number in range(count):
        seat, arena = number % 2, ARENAS[number // 2 % len(ARENAS)]
        yield _play(f"{seed} {number}", arena, {seat: strategy}, keep_positions=False), seat


def _play(seed: str, arena: str, strategies: dict[int, Strategy], keep_positions: bool) -> Battle:
    random = FastRandom(seed)
    teams = _team(random), _team(random)
    options = GAME.resolve_options(2, {"arena": arena})
    state = GAME.setup_with(2, options, msgspec.to_builtins(teams), random)
    battle = Battle(
        arena,
        artifacts=tuple(team.artifact for team in teams),
        trainings=tuple(team.dragons[0].plan for team in teams),
    )
    while asked := GAME.to_move(state):
        if state.phase != "fight":
            level = "easy" if state.phase == "pick" and not strategies else "hard"
            GAME.apply(state, asked[0], choose_move(GAME, state, asked[0], level, random), random)
            continue
        chosen, luck = _choose(state, strategies, random)
        battle.luck += luck
        if keep_positions:
            after = state.copy()
            rules.play_round(after, chosen)
            battle.positions.append((after, battle.luck))
        for seat, choice in enumerate(chosen):
            GAME.apply(state, seat, as_move(choice), random)

    winners = GAME.result(state).winners
    battle.score = (0 in winners) / len(winners)
    battle.rounds = state.round
    battle.moves = state.sides[0].history + state.sides[1].history
    battle.species = tuple(
        {side.dragons[dragon].fighter.dragon.species for dragon in side.picks}
        for side in state.sides
    )
    return battle


def _team(random):
    species, plan = list(SPECIES), random.choice(TRAININGS)
    random.shuffle(species)
    dragons = tuple(Dragon(each, plan=plan) for each in species[:TEAM_SIZE])
    return Team(dragons, random.choice(list(ARTIFACTS)))


def _choose(state, strategies, random):
    """Both seats' choices, each from its own redeal, and seat 0's luck in them."""
    chosen, solutions = [], {}
    for seat in (0, 1):
        seen = GAME.redeal(state, seat, random)
        if seat in strategies:
            chosen.append(strategies[seat](seen, seat, random))
        else:
            solution = solutions[seat] = hard.solve(seen, seat)
            chosen.append(solution.mine[draw(solution.mix, random)])
    lucks = [
        _luck(solution, chosen[seat], chosen[1 - seat]) * (-1 if seat else 1)
        for seat, solution in solutions.items()
    ]
    return chosen, sum(lucks) / len(lucks)


def _luck(solution, mine, theirs):
    """How much better the drawn choice did against `theirs` than the whole mix would have."""
    if theirs not in solution.theirs:
        return 0.0
    column = [row[solution.theirs.index(theirs)] for row in solution.payoffs]
    expected = sum(map(mul, column, solution.mix)) / sum(solution.mix)
    return (column[solution.mine.index(mine)] - expected) / (2 * WIN)
