"""The bots' weights as one list of numbers, and as the file that holds them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from wyrmhall.games.dragon_arena import bots
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.bots.evaluation import SpeciesWeights, Weights
from wyrmhall.games.dragon_arena.effects import Previous

PATH = Path(bots.__file__).with_name("weights.toml")


def build(numbers: Iterator[Any]) -> Weights:
    """Fill every weight from `numbers`, always in the same order."""

    def take(count):
        return tuple(next(numbers) for _ in range(count))

    def by_name(names):
        return {name: next(numbers) for name in names}

    embers = BATTLE.max_embers + 1
    return Weights(
        *take(3),
        threat=tuple(tuple(take(4) for _ in range(3)) for _ in range(embers)),
        artifacts=by_name(ARTIFACTS),
        species={
            species: SpeciesWeights(next(numbers), take(embers), by_name(get_args(Previous)))
            for species in SPECIES
        },
    )


def write(weights: Weights) -> None:
    lines = [
        "# Fitted by `python -m tests.balance.fit`. Run it again after changing the game's numbers.",
        "",
        "# What a point of claw or breath adds to the worth of each point of health.",
        f"claw = {weights.claw}",
        f"breath = {weights.breath}",
        "# For facing the element that it beats, times the lower health of the two.",
        f"element = {weights.element}",
        "# By its embers, then the breaths (1 to 3) and claws (1 to 4) that would fell its foe.",
        "threat = [",
        *(f"    {json.dumps(row)}," for row in weights.threat),
        "]",
        "",
        "# What each adds to the worth of a point of health.",
        "[artifacts]",
        *(f"{artifact} = {weight}" for artifact, weight in weights.artifacts.items()),
        "",
        "# The worth of a point of health, of each number of embers, and of its last move.",
        "[species]",
    ]
    for species, own in weights.species.items():
        after = ", ".join(f"{move} = {weight}" for move, weight in own.after.items())
        lines += [
            f"{species}.health = {own.health}",
            f"{species}.embers = {list(own.embers)}",
            f"{species}.after = {{ {after} }}",
        ]
    PATH.write_text("\n".join(lines) + "\n")
