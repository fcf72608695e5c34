"""Measures Dragon Arena's balance, prints it as Markdown, and fails if a target is missed."""

import argparse
import sys

from tests.balance import figures
from tests.balance.battles import ARENAS, challenge, self_play
from tests.balance.strategies import STRATEGIES, mix, tune_mix
from wyrmhall.games.dragon_arena.bestiary import SPECIES

FINALISTS = 5


def survey(seed, count):
    """Report on hard against hard, and return the misses."""
    battles = list(self_play(seed, count))
    missed = show("Battles", figures.course(battles))
    missed += show("Species", figures.species(battles))
    missed += show("Artifact", figures.artifacts(battles))
    missed += show("Training", figures.trainings(battles))
    best = figures.best_trainings(battles)
    for training, species in best.most_common():
        print(f"{training} is best for {species} of the {len(SPECIES)} species.")
    if len(best) == 1:
        missed.append("one training is best for every species")
    return missed


def contest(seed, count):
    """Try every strategy briefly, then the best few at length on other seeds. Return the misses."""
    brief = count // 10
    tuned = tune_mix(f"{seed} tuning", brief)
    named = ", ".join(f"{move} {weight}" for move, weight in tuned.items())
    strategies = STRATEGIES | {f"Tuned mix: {named}": mix(**tuned)}

    def rate(name, stage, battles, target=None):
        played = challenge(strategies[name], f"{seed} {stage}", battles)
        return figures.win_rate(name, list(played), target)

    heats = sorted((rate(name, "heat", brief) for name in strategies), key=lambda f: -f.values[0])
    show(f"Strategy, over {brief} battles", heats)
    best = [heat.name for heat in heats[:FINALISTS]]
    finalists = dict.fromkeys([*best, f"Tuned mix: {named}"])
    return show("Strategy", [rate(name, "final", count, figures.BEATEN) for name in finalists])


def show(title, rows):
    print(f"\n| {title} | All | {' | '.join(map(str.capitalize, ARENAS))} |")
    print("|---" * (2 + len(ARENAS)) + "|")
    for row in rows:
        print(f"| {row.name} | {' | '.join(f'{value:.1f}' for value in row.values)} |")
    if reaches := [row.reaches for row in rows if row.reaches]:
        overall, each = max(r[0] for r in reaches), max(max(r[1:]) for r in reaches)
        print(f"\nThe widest 95% interval is ±{overall:.1f} overall, and ±{each:.1f} in an arena.")
    sys.stdout.flush()
    return [miss for row in rows for miss in row.misses()]


def at_least(least):
    def count(text):
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"expected {least} or more, got {text}")
        return int(text)

    return count


def main(arguments=None):
    parser = argparse.ArgumentParser("make balance", description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--battles", type=at_least(400), default=40_000, help="hard against hard")
    parser.add_argument("--challenges", type=at_least(80), default=4_000, help="for each finalist")
    given = parser.parse_args(arguments)
    missed = survey(given.seed, given.battles) + contest(given.seed, given.challenges)
    print("", *(f"MISSED {miss}" for miss in missed), sep="\n")
    print(f"Targets missed: {len(missed)}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
