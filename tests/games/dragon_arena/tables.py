"""The rules page's tables, made from the data files. Running this module rewrites them."""

import re
from pathlib import Path

from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES

PAGE = Path(__file__).parents[3] / "docs/games/dragon-arena.md"


def tables():
    """The rows under each heading row. More columns of words would not fit a phone."""
    return {
        "| Arena | Its rule |": [(each.name, each.text) for each in BATTLE.arenas.values()],
        "| Species | Trait |": [
            (
                f"**{each.name}**, {'rare ' * each.rare}{each.element}. "
                f"Health {each.health}, claw {each.claw}, breath {each.breath}",
                f"*{each.trait_name}.* {each.trait}",
            )
            for each in SPECIES.values()
        ],
        "| Age | Health | Claw | Breath |": [
            (age.capitalize(), lack.health, lack.claw, lack.breath)
            for age, lack in BATTLE.ages.items()
            if age != "adult"
        ],
        "| Artifact | Its gain and its price |": [
            (each.name, f"{each.gain} {each.price}") for each in ARTIFACTS.values()
        ],
    }


def with_current_tables(page):
    for heading, rows in tables().items():
        old = re.search(rf"^{re.escape(heading)}\n.*\n((?:\|.*\n)*)", page, re.MULTILINE)
        new = "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
        page = page[: old.start(1)] + new + page[old.end(1) :]
    return page


if __name__ == "__main__":
    PAGE.write_text(with_current_tables(PAGE.read_text()))
