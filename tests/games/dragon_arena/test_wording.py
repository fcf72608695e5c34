"""What players read agrees with the numbers that the rules use."""

import re
from collections import Counter

import pytest
from msgspec import structs

from tests.games.dragon_arena.tables import PAGE, with_current_tables
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES

WORDED = (
    {id: (each, each.trait) for id, each in SPECIES.items()}
    | {id: (each, f"{each.gain} {each.price}") for id, each in ARTIFACTS.items()}
    | {id: (each, each.text) for id, each in BATTLE.arenas.items()}
)


def test_the_pages_tables_are_those_of_the_data_files():
    page = PAGE.read_text()
    assert page == with_current_tables(page), "run: python -m tests.games.dragon_arena.tables"


def test_the_page_states_the_numbers_of_a_battle():
    page = " ".join(PAGE.read_text().split())
    wheel = [f"{element} beats {prey}" for element, prey in BATTLE.beats.items()]
    assert [phrase for phrase in wheel if phrase not in page.lower()] == []
    phrases = [
        "These rules are our own",
        f"starts with {BATTLE.embers} ember and can hold {BATTLE.max_embers}",
        f"Stops a claw, and deals {BATTLE.guard_damage}",
        f"Gains {BATTLE.claw_embers} ember",
        f"Spends {BATTLE.breath_cost} embers",
        f"Dodges a breath, and gains {BATTLE.soar_embers}",
        f"A breath deals {BATTLE.element_damage} more",
        f"{BATTLE.rounds} rounds",
    ]
    assert [phrase for phrase in phrases if phrase not in page] == []


@pytest.mark.parametrize("id", WORDED)
def test_a_sentence_states_the_numbers_of_its_effects(id):
    thing, sentence = WORDED[id]
    numbers = {
        abs(value)
        for part in (thing.boost, *thing.effects)
        for name, value in structs.asdict(part).items()
        # A move that is made free needs no number.
        if type(value) is int and value and (name, value) != ("cost", -BATTLE.breath_cost)
    }
    assert set(map(int, re.findall(r"\d+", sentence))) == numbers


def test_each_element_has_three_common_species_and_a_rare_one():
    kinds = Counter((each.element, each.rare) for each in SPECIES.values())
    assert kinds == {(e, rare): 1 if rare else 3 for e in BATTLE.beats for rare in (False, True)}


def test_no_two_traits_or_artifacts_are_alike():
    things = [*SPECIES.values(), *ARTIFACTS.values()]
    assert len({(each.boost, each.effects) for each in things}) == 16 + 12
