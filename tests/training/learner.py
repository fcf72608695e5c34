"""Fits a network to the values of moves, by Q-learning with λ-returns and replay."""

from collections import deque
from itertools import pairwise

import numpy as np

TRACE = 0.6
"""λ: how much of a later surprise is credited to the decision before it."""
EXPLORATION = 0.1
BATCH = 256
REPLAYED_GENERATIONS = 16


class Learner:
    """The layers of `wyrmhall.engine.network.Network`, as matrices whose last row is the bias."""

    def __init__(self, seed, layers=None, hidden=(32, 16)):
        self._hidden = hidden
        self.chance = np.random.default_rng(seed)
        self.layers = layers and [np.array(layer, np.float32).T.copy() for layer in layers]
        self._replay = deque(maxlen=REPLAYED_GENERATIONS)

    def export(self):
        return [layer.T.astype(float).round(4).tolist() for layer in self.layers]

    def values(self, rows):
        return rows[:, 0] + self._signals(rows)[-1][:, 0]

    def choose(self, features, decisions):
        """Pick a row of `features`, now and then at random, and note it in a seat's `decisions`."""
        rows = np.array(features, np.float32)
        self.layers = self.layers or self._fresh_layers(rows.shape[1])
        explores = self.chance.random() < EXPLORATION
        index = int(self.chance.integers(len(rows)) if explores else self.values(rows).argmax())
        decisions.append((rows, index))
        return index

    def learn(self, episodes, rate, passes=2):
        """Learn from these and recent episodes. Each is one seat's decisions and its outcome."""
        self._replay.append(Generation([episode for episode in episodes if episode[0]]))
        rows = np.concatenate([each.rows[each.chosen] for each in self._replay])
        targets = np.concatenate([each.targets(self) for each in self._replay])
        adam = [Adam(layer) for layer in self.layers]
        batches = [
            batch
            for _ in range(passes)
            for batch in np.array_split(self.chance.permutation(len(rows)), 1 + len(rows) // BATCH)
        ]
        for step, batch in enumerate(batches):
            # The rate rises while Adam's averages fill, and then falls to let the weights settle.
            pace = rate * min((step + 1) / 20, 1 - step / len(batches))
            for each, slope in zip(adam, self._slopes(rows[batch], targets[batch]), strict=True):
                each.descend(slope, pace)

    def _fresh_layers(self, inputs):
        layers = [
            self.chance.normal(0, fan_in**-0.5, (fan_in + 1, fan_out)).astype(np.float32)
            for fan_in, fan_out in pairwise((inputs, *self._hidden, 1))
        ]
        layers[-1][:] = 0
        return layers

    def _signals(self, rows):
        signals = [rows]
        for layer in self.layers:
            sums = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return signals

    def _slopes(self, rows, targets):
        """The gradient of the squared error, for each layer."""
        *signals, output = self._signals(rows)
        error = (output + (rows[:, 0] - targets)[:, None]) / len(rows)
        slopes = []
        for layer, inputs in zip(self.layers[::-1], signals[::-1], strict=True):
            slopes.append(np.vstack([inputs.T @ error, error.sum(0)]))
            error = error @ layer[:-1].T * (inputs > 0)
        return slopes[::-1]


class Adam:
    def __init__(self, weights):
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def descend(self, slope, rate):
        self._steps += 1
        self._mean += 0.1 * (slope - self._mean)
        self._square += max(0.01, 1 / self._steps) * (slope**2 - self._square)
        self._weights -= rate * self._mean / (np.sqrt(self._square) + 1e-7)


class Generation:
    """Some episodes, with the rows of all their decisions in one array."""

    def __init__(self, episodes):
        decisions = [decision for each, _ in episodes for decision in each]
        self.rows = np.concatenate([rows for rows, _ in decisions])
        self._starts = np.cumsum([0] + [len(rows) for rows, _ in decisions[:-1]])
        self.chosen = self._starts + [index for _, index in decisions]
        self._to_go = np.concatenate([np.arange(len(each))[::-1] for each, _ in episodes])
        self._outcomes = [outcome for _, outcome in episodes]

    def targets(self, learner):
        """What each chosen move was worth, by the best on offer at the seat's next decision."""
        values = learner.values(self.rows)
        best, taken = np.maximum.reduceat(values, self._starts), values[self.chosen]
        targets = np.zeros_like(taken)
        targets[self._to_go == 0] = self._outcomes
        for to_go in range(1, self._to_go.max() + 1):
            following = np.flatnonzero(self._to_go == to_go) + 1
            surprise = targets[following] - taken[following]
            targets[following - 1] = best[following] + TRACE * surprise
        return targets
