"""Fixed and simple ways to play a round. One that cannot make its move claws instead."""

from collections import Counter
from itertools import pairwise, permutations
from statistics import fmean

from tests.balance.battles import challenge
from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.bestiary import BATTLE
from wyrmhall.games.dragon_arena.bots.matrix import draw
from wyrmhall.games.dragon_arena.bots.outlook import payoffs
from wyrmhall.games.dragon_arena.clash import clash

MOVES = ("guard", "claw", "breath", "soar", "swap")
FIGHTING = MOVES[:4]
ANSWERS = {"guard": "breath", "claw": "guard", "breath": "soar", "soar": "claw", "swap": "breath"}


def first_of(state, seat, *moves):
    legal = rules.choices(state, seat)
    return next(each for move in (*moves, "claw") for each in legal if each.action == move)


def prefer(*moves):
    return lambda state, seat, _: first_of(state, seat, *moves)


def cycle(*moves):
    return lambda state, seat, _: first_of(state, seat, moves[(state.round - 1) % len(moves)])


def mix(**weights):
    def strategy(state, seat, random):
        legal = [m for m in weights if first_of(state, seat, m).action == m and weights[m]]
        drawn = [legal[draw([weights[move] for move in legal], random)]] if legal else []
        return first_of(state, seat, *drawn)

    return strategy


def foes_moves(state, seat):
    return state.sides[1 - seat].history


def copy_last(state, seat, _):
    return first_of(state, seat, *foes_moves(state, seat)[-1:])


def answer_last(state, seat, _):
    return first_of(state, seat, *(ANSWERS[move] for move in foes_moves(state, seat)[-1:]))


def best_reply(expected):
    """The best reply, by the hard bot's own evaluation, to the moves that `expected` lists."""

    def strategy(state, seat, _):
        counts = Counter(expected(foes_moves(state, seat)))
        mine, theirs = rules.choices(state, seat), rules.choices(state, 1 - seat)
        # The hundredth decides when nothing that it expects can be played.
        odds = [counts[each.action] + 0.01 for each in theirs]
        values = [
            sum(payoff * weight for payoff, weight in zip(row, odds, strict=True))
            for row in payoffs(state, seat, mine, theirs)
        ]
        return mine[values.index(max(values))]

    return strategy


def what_followed(moves):
    return [then for first, then in pairwise(moves) if first == moves[-1]]


def greedy(state, seat, _):
    """The most damage dealt less damage taken, against a foe who stays in and plays at random."""
    me, foe = state.sides[seat].stance, state.sides[1 - seat].stance
    theirs = [each.action for each in rules.choices(state, 1 - seat) if each.dragon is None]

    def gain(choice):
        ends = [clash(me, foe, choice.action, move, state.round) for move in theirs]
        return sum(one.health - other.health for one, other in ends)

    return max((each for each in rules.choices(state, seat) if each.dragon is None), key=gain)


def chase_element(state, seat, random):
    side, prey = state.sides[seat], state.sides[1 - seat].stance.fighter.element
    for choice in rules.choices(state, seat):
        dragon = side.stance if choice.dragon is None else side.dragons[choice.dragon]
        if BATTLE.beats[dragon.fighter.element] == prey and choice.dragon is not None:
            return choice
        if BATTLE.beats[dragon.fighter.element] == prey:
            break
    return mix(guard=1, claw=1, breath=1, soar=1)(state, seat, random)


def tune_mix(seed, battles):
    """The weights of the best fixed mix that halving and doubling them one at a time can find."""

    def score(weights):
        played = challenge(mix(**weights), seed, battles)
        return fmean(battle.score_of(seat, steady=True) for battle, seat in played)

    best = {"guard": 16, "claw": 16, "breath": 16, "soar": 16, "swap": 1}
    most = score(best)
    for move in MOVES * 2:
        for factor in (2, 0.5):
            while (tried := best | {move: int(best[move] * factor)}) != best:
                if (scored := score(tried)) <= most:
                    break
                best, most = tried, scored
    return best


_CYCLES = [
    ("claw", "breath"),
    ("soar", "breath"),
    ("guard", "claw"),
    ("claw", "claw", "breath"),
    ("claw", "guard", "breath"),
    *(("claw", *rest) for rest in permutations(("guard", "breath", "soar"))),
]
STRATEGIES = {
    **{f"Always {move}": prefer(move) for move in MOVES},
    "Breathe when able, else soar": prefer("breath", "soar"),
    "Breathe when able, else guard": prefer("breath", "guard"),
    **{f"Cycle: {', '.join(moves)}": cycle(*moves) for moves in _CYCLES},
    "Even mix of all five": mix(**dict.fromkeys(MOVES, 1)),
    "Even mix without swaps": mix(**dict.fromkeys(FIGHTING, 1)),
    "Even mix of guard, claw and breath": mix(guard=1, claw=1, breath=1),
    "Even mix of claw and breath": mix(claw=1, breath=1),
    "Swap to the better element, else mix": chase_element,
    "Copy the last move": copy_last,
    "Counter the last move": answer_last,
    "Greedy damage": greedy,
    "Best reply to the last move": best_reply(lambda moves: moves[-1:]),
    "Best reply to the moves so far": best_reply(lambda moves: moves),
    "Best reply to what followed the last move before": best_reply(what_followed),
    "Best reply to an even mix": best_reply(lambda _: FIGHTING),
}
