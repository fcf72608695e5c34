"""Trains a hard bot's network: `python -m tests.training.run NETWORK`. See docs/bot-training.md."""

import argparse
import json
import statistics
from functools import partial
from pathlib import Path

from tests.training import practice
from tests.training.learner import Learner
from wyrmhall import games
from wyrmhall.engine import FastRandom

GAMES = Path(games.__file__).parent
# For each network: its file, its practice game and the sizes of its hidden layers.
NETWORKS = {
    "dragonheart": ("dragonheart/network.json", practice.dragonheart, (32, 16)),
    "dragoness-two": (
        "reign_of_dragoness/two_seats.json",
        partial(practice.dragoness, [2]),
        (48, 16),
    ),
    "dragoness-more": (
        "reign_of_dragoness/more_seats.json",
        partial(practice.dragoness, [3, 3, 3, 4, 4, 4, 4, 5, 6, 8]),
        (48, 16),
    ),
}


def train(learner, play, generations, deals, rate, seed):
    """Yield after each generation the learner's mean outcome against `normal`."""
    # The arena's seeds are numbers, so these deals are never among those that it measures.
    random = FastRandom(f"training {seed}")
    for generation in range(generations):
        tables = [play(learner, random) for _ in range(deals)]
        episodes = [episode for table in tables for episode in table]
        learner.learn(episodes, rate * (1 - 0.8 * generation / generations))
        mixed = [table for table in tables if not all(decisions for decisions, _ in table)]
        yield statistics.fmean(outcome for table in mixed for played, outcome in table if played)


def as_text(layers):
    """JSON with a neuron on each line."""
    blocks = [",\n".join(json.dumps(n, separators=(",", ":")) for n in layer) for layer in layers]
    return "[[\n" + "\n],[\n".join(blocks) + "\n]]\n"


def main():
    parser = argparse.ArgumentParser(description="Train a network, and overwrite its file.")
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--deals", type=int, default=1000, help="in each generation")
    parser.add_argument("--rate", type=float, default=0.004, help="the first learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    args = parser.parse_args()
    name, play, hidden = NETWORKS[args.network]
    path = GAMES / name
    learner = Learner(args.seed, json.loads(path.read_text()) if args.resume else None, hidden)
    outcomes = train(learner, play, args.generations, args.deals, args.rate, args.seed)
    for generation, outcome in enumerate(outcomes, 1):
        path.write_text(as_text(learner.export()))
        print(f"{generation}: {outcome:+.3f} against normal", flush=True)


if __name__ == "__main__":
    main()
