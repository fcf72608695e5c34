"""The bots' weights as one list of numbers, and as the file that holds them."""

from pathlib import Path

from wyrmhall.games.dragon_arena import bots
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.bots.evaluation import SpeciesWeights, Weights

PATH = Path(bots.__file__).with_name("weights.toml")
COUNT = 3 + len(ARTIFACTS) + len(SPECIES) * (2 + BATTLE.max_embers)


def build(numbers):
    """Fill every weight from `COUNT` numbers, always in the same order."""
    take = iter(numbers).__next__
    return Weights(
        claw=take(),
        breath=take(),
        element=take(),
        artifacts={artifact: take() for artifact in ARTIFACTS},
        species={
            species: SpeciesWeights(take(), tuple(take() for _ in range(BATTLE.max_embers + 1)))
            for species in SPECIES
        },
    )


def write(weights):
    lines = [
        "# Written by `python -m tests.balance.fit`. Run it again when the game changes.",
        "",
        "# What a point of claw or breath adds to the worth of each point of health.",
        f"claw = {weights.claw}",
        f"breath = {weights.breath}",
        "# For facing the element that it beats, times the lower health of the two.",
        f"element = {weights.element}",
        "",
        "# What each adds to the worth of a point of health.",
        "[artifacts]",
        *(f"{artifact} = {weight}" for artifact, weight in weights.artifacts.items()),
        "",
        "# What each adds to the worth of a point of health, and its worth by embers, from none.",
        "[species]",
        *(
            f"{species} = {{ health = {own.health}, embers = {list(own.embers)} }}"
            for species, own in weights.species.items()
        ),
    ]
    PATH.write_text("\n".join(lines) + "\n")
