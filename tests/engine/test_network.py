import pytest

from wyrmhall.engine.network import Network

# One hidden neuron, max(0, a - 2b + 1), and an output of three times that, less 0.5.
NETWORK = Network([[[1, -2, 1]], [[3, -0.5]]])


def test_the_layers_correct_the_first_feature():
    assert NETWORK.value([4, 1]) == 4 + 3 * 3 - 0.5


def test_a_negative_sum_counts_as_zero():
    assert NETWORK.value([4, 9]) == 4 - 0.5


def test_features_that_the_network_was_not_trained_on_are_refused():
    with pytest.raises(ValueError, match="trained on 2 features, got 3"):
        NETWORK.value([1, 2, 3])
