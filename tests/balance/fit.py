"""Fits the bots' weights to battles between hard bots that use the present ones.

Run `python -m tests.balance.fit [BATTLES]`, and again if the game's numbers have moved far.
"""

import sys

import numpy as np

from tests.balance import weights_file
from tests.balance.battles import self_play
from wyrmhall.games.dragon_arena.bots.evaluation import doubt, edge, worth

BATTLES = 12_000
STEPS = 8
SHRINK = 1e-5
"""Pulls each weight towards zero, which settles those that the battles leave open."""
LIKENESS = 1e-3
"""Pulls what an ember is worth to one species towards what it is worth to all."""

# The lead is linear, so with a unit vector for each weight it gives a position's features.
UNITS = weights_file.build(np.eye(weights_file.COUNT, dtype=np.float32))


def features(state):
    one, other = state.sides
    teams = [
        sum(worth(side.dragons[dragon], side.artifact, UNITS) for dragon in side.picks)
        for side in state.sides
    ]
    return teams[0] - teams[1] + edge(one.stance, other.stance, UNITS)


def examples(battles):
    """Each position's features and doubt, and its outcome from -1 to 1 without the later luck."""
    for battle in battles:
        for state, luck in battle.positions[:-1]:
            health = sum(s.dragons[each].health for s in state.sides for each in s.standing())
            yield features(state), doubt(health), 2 * (battle.score_of(0, steady=True) + luck) - 1


def fit(battles):
    """Least squares on `evaluation.value`, by Gauss-Newton steps."""
    rows, doubts, outcomes = map(np.array, zip(*examples(battles), strict=True))
    gains = np.array([np.diff(own.embers, axis=0) for own in UNITS.species.values()])
    unlike = (gains - gains.mean(axis=0)).reshape(-1, weights_file.COUNT)
    penalty = SHRINK * np.eye(weights_file.COUNT) + LIKENESS * unlike.T @ unlike
    # The artifacts' weights must add up to zero, so that having none counts as an average one.
    together = sum(UNITS.artifacts.values())
    penalty += np.outer(together, together)
    weights = np.zeros(weights_file.COUNT)
    for _ in range(STEPS):
        leads = rows @ weights
        spreads = np.sqrt(leads**2 + doubts)
        slopes = rows * (doubts / spreads**3)[:, None]
        pull = slopes.T @ (outcomes - leads / spreads) - penalty @ weights
        weights += np.linalg.solve(slopes.T @ slopes + penalty, pull)
    return weights_file.build(round(weight) for weight in weights)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else BATTLES
    weights_file.write(fit(self_play("fit", count, keep_positions=True)))
    print(f"wrote {weights_file.PATH}")
