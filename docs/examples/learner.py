"""A small agent that learns Dragonheart against `easy`, with NumPy alone.

python learner.py                                           trains it, and writes learner.npz
wyrmhall arena dragonheart learner.py:play easy             measures it
wyrmhall bot learner.py:play localhost:8000 dragonheart     plays on a server
"""

import argparse
import os
import time
from functools import cache

os.environ["OMP_NUM_THREADS"] = "1"  # The matrices are too small to gain from more.

import numpy as np

from wyrmhall import learn

GAME = "dragonheart"
WEIGHTS = "learner.npz"
HIDDEN = 64
GAMES_A_BATCH = 20
LEARNING_RATE = 0.003
EXPLORATION = 0.01
TRACE = 0.9  # How far back an outcome is credited: the lambda of generalised advantage estimation.


def new_network(codec, chance):
    """One hidden layer. The outputs are a preference for each action, and the expected reward."""
    outputs = len(codec.actions) + 1
    return {
        "inner": chance.normal(0, codec.size**-0.5, (codec.size, HIDDEN)),
        "inner_bias": np.zeros(HIDDEN),
        "outer": np.zeros((HIDDEN, outputs)),
        "outer_bias": np.zeros(outputs),
    }


def forward(network, observation, action_mask):
    """The hidden layer, the odds of each action and the expected reward, for one row or many."""
    hidden = np.maximum(0, observation @ network["inner"] + network["inner_bias"])
    outputs = hidden @ network["outer"] + network["outer_bias"]
    preferences = np.where(action_mask, outputs[..., :-1], -np.inf)
    odds = np.exp(preferences - preferences.max(-1, keepdims=True))
    return hidden, odds / odds.sum(-1, keepdims=True), outputs[..., -1]


def play_game(env, network, chance):
    """The reward, and for each step: observation, mask, action and its advantage."""
    env.reset()
    steps, expected = [], []
    for _ in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        action = None
        if not over:
            _, odds, value = forward(network, **seen)
            action = chance.choice(len(odds), p=odds)
            steps.append([seen["observation"], seen["action_mask"], action])
            expected.append(value)
        env.step(action)
    advantage = 0
    for step, surprise in zip(steps[::-1], np.diff([*expected, reward])[::-1], strict=True):
        advantage = surprise + TRACE * advantage
        step.append(advantage)
    return reward, steps


def gradients(network, steps):
    """Towards the actions that went better than expected, and towards truer expectations."""
    observations, masks, actions, advantages = map(np.array, zip(*steps, strict=True))
    hidden, odds, _ = forward(network, observations, masks)
    taken = np.eye(odds.shape[1])[actions]
    logs = np.log(odds + 1e-12)
    entropy = -odds * (logs - (odds * logs).sum(1, keepdims=True))
    actor = (taken - odds) * (advantages / advantages.std())[:, None] + EXPLORATION * entropy
    outer = np.column_stack([actor, advantages]) / len(steps)
    inner = outer @ network["outer"].T * (hidden > 0)
    return {
        "inner": observations.T @ inner,
        "inner_bias": inner.sum(0),
        "outer": hidden.T @ outer,
        "outer_bias": outer.sum(0),
    }


def train(games, seed):
    chance = np.random.default_rng(seed)
    env = learn.env(GAME, bots={1: "easy"})
    env.reset(seed=seed)
    network = new_network(env.codec, chance)
    mean, square = dict.fromkeys(network, 0), dict.fromkeys(network, 0)
    rewards = []
    for batch in range(1, games // GAMES_A_BATCH + 1):
        played = [play_game(env, network, chance) for _ in range(GAMES_A_BATCH)]
        steps = [step for _, game in played for step in game]
        for name, gradient in gradients(network, steps).items():  # Adam
            mean[name] = 0.9 * mean[name] + 0.1 * gradient
            square[name] = 0.999 * square[name] + 0.001 * gradient**2
            spread = np.sqrt(square[name] / (1 - 0.999**batch)) + 1e-8
            network[name] += LEARNING_RATE * mean[name] / (1 - 0.9**batch) / spread
        rewards += [reward for reward, _ in played]
        if len(rewards) % 1000 == 0:
            print(
                f"{len(rewards)} games: scored {(np.mean(rewards[-1000:]) + 1) / 2:.0%}", flush=True
            )
    return network


@cache
def trained_bot():
    if not os.path.exists(WEIGHTS):
        raise FileNotFoundError(f"there is no {WEIGHTS} here: run learner.py first, to train it")
    with np.load(WEIGHTS) as file:
        network = dict(file)
    return learn.as_bot(lambda seen: forward(network, **seen)[1].argmax(), learn.Codec(GAME))


def play(turn):
    return trained_bot()(turn)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=f"Train an agent, and write {WEIGHTS}.")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    np.savez(WEIGHTS, **train(**vars(parser.parse_args())))
    print(f"Wrote {WEIGHTS} after {time.process_time():.0f} s of CPU.")
