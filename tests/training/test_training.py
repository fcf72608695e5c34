import json

import numpy as np
import pytest

from tests.training.learner import Learner
from tests.training.run import NETWORKS, as_text, train
from wyrmhall.engine.network import Network


@pytest.mark.parametrize("name", NETWORKS)
def test_a_trained_file_gives_a_bot_the_learners_values(name):
    learner = Learner(seed=0)
    list(train(learner, NETWORKS[name][1], generations=3, deals=4, rate=1.0, seed=0))
    rows = learner.chance.random((5, len(learner.layers[0]) - 1))
    network = Network(json.loads(as_text(learner.export())))
    values = [network.value(row) for row in rows.tolist()]
    assert values == pytest.approx(learner.values(rows), abs=0.005)
    assert values != pytest.approx(rows[:, 0], abs=0.01)


def test_a_learner_credits_a_first_move_with_the_best_that_can_follow():
    """Going left pays 1 only if the second move is right too, and going right always pays 0.5."""
    learner, (left, right, good, bad) = Learner(seed=0), np.eye(5)[1:]

    def episode():
        decisions = []
        if learner.choose([right, left], decisions) == 0:
            return decisions, 0.5
        return decisions, float(learner.choose([bad, good], decisions))

    for _ in range(25):
        learner.learn([episode() for _ in range(200)], rate=0.05)
    assert learner.values(np.array([left, right, good, bad])) == pytest.approx(
        [1, 0.5, 1, 0], abs=0.05
    )
