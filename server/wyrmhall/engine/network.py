"""A small neural network, with which a bot values the position that a move leads to."""

import json
from collections.abc import Sequence
from importlib.resources import files
from operator import mul

Neuron = Sequence[float]
"""A weight for each input, and then a bias."""


class Network:
    """Layers of rectified neurons, and a last layer of one linear neuron."""

    def __init__(self, layers: Sequence[Sequence[Neuron]]) -> None:
        *self._hidden, (self._output,) = layers

    @classmethod
    def load(cls, package: str, name: str) -> "Network":
        return cls(json.loads(files(package).joinpath(name).read_bytes()))

    def value(self, features: Sequence[float]) -> float:
        """The first feature is a rough guess at the value, to which the layers add a correction."""
        expected = len(self._hidden[0][0]) - 1
        if len(features) != expected:
            raise ValueError(f"the network was trained on {expected} features, got {len(features)}")
        signals = [*features, 1.0]
        for layer in self._hidden:
            signals = [max(0.0, sum(map(mul, neuron, signals))) for neuron in layer] + [1.0]
        correction: float = sum(map(mul, self._output, signals))
        return features[0] + correction
