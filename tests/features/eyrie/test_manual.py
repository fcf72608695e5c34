"""The Eyrie's pages state the numbers of its data files."""

from pathlib import Path

import pytest

from wyrmhall.features.eyrie.care import MAX_CARE
from wyrmhall.features.eyrie.deed_runner import DEEDS_PER_HOUR
from wyrmhall.features.eyrie.goods import GOODS
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.world.atlas import RULES, SECRET_SITES, SITES
from wyrmhall.games.dragon_arena.teams import PRICES, TRAINING_POINTS

DOCS = Path(__file__).parents[3] / "docs"


def manual():
    care, eggs, growth = NUMBERS.care, NUMBERS.hatching, NUMBERS.growth
    rewards, mastery, hoard = NUMBERS.rewards, NUMBERS.mastery, NUMBERS.hoard
    *earlier_points, last_point = growth.points_at
    lowest_rank, *_, highest_rank = NUMBERS.ranks
    return [
        f"begin with {care.at_first} care",
        f"one every {24 // care.per_day} hours, and can save {MAX_CARE}",
        f"{eggs.care} care, and the egg or {eggs.shards} of its shards",
        f"rare species {eggs.rare_percent}% of the time",
        f"room for {NUMBERS.max_dragons} dragons",
        f"never runs out | {growth.plain} |",
        f"the hoard | {growth.food} |",
        f"favourite food | {growth.favourite} |",
        f"gain {growth.clan_percent}% more",
        f"a drake at {growth.drake} growth, and an adult at {growth.adult}",
        f"{TRAINING_POINTS} training points, at {', '.join(map(str, earlier_points))} "
        f"and {last_point} growth",
        f"health costs {PRICES.health} points, claw {PRICES.claw} and breath {PRICES.breath}",
        f"first {rewards.battles_per_day} battles of a day",
        f"{rewards.win_shards} for a win and otherwise {rewards.other_shards}",
        *(
            f"{element} {'on' if arena == 'peak' else 'in'} the {arena.title()}"
            for arena, element in rewards.arenas.items()
        ),
        f"made {rewards.least_moves} moves yourself, or {rewards.least_moves_if_given_up} if",
        f"{len(SITES)} sites",
        f"a rare one at least once in {RULES.eggs.rare_within} trips",
        f"Species hatched | {mastery.species} |",
        f"of each species | {mastery.growth} |",
        f"Site visited | {mastery.sites} |",
        f"Piece of the secret | {mastery.secrets} |",
        f"up to {mastery.most_wins} | {mastery.wins} |",
        f"from {lowest_rank} to {highest_rank}",
        f"{hoard.takes_per_day} other things a day",
        f"first {hoard.new_for_days} days that is {hoard.foods_per_day_if_new} food a day",
    ]


def reference():
    merging, hoard = NUMBERS.merging, NUMBERS.hoard
    return [
        f"Past {merging.most_dragons}, `carry_over` is refused",
        f"one new guest in {merging.new_for_days} days",
        f"each of the {len(GOODS)} sorts",
        f"{DEEDS_PER_HOUR:,} an hour",
        f"can be taken back | {hoard.clans_remembered} |",
        f"The latest {hoard.log_lines} lines",
    ]


def expeditions():
    chance, eggs = RULES.chance, RULES.eggs

    def found(kind):
        shards, food = RULES.finds[kind].shards, RULES.finds[kind].food
        goods = [shards and f"{shards} shard{'s' * (shards > 1)}", food and f"{food} food"]
        return ", ".join(filter(None, goods))

    return [
        f"the {len(SECRET_SITES)} pieces of a secret",
        f"Always | {found('plain')} |",
        f"is of it | {found('element')} | {found('wrong_element')} |",
        f"{chance.even}% for a middling",
        f"{chance.per_point}% more or less",
        f"within {chance.least}% and {chance.most}% | {found('strength')} |",
        f"offered it | {found('species')} |",
        f"If you win it | {found('fight')},",
        f"{eggs.rare_percent}% chance of a rare egg",
        f"{eggs.common_percent}% chance of an egg",
    ]


PAGES = {
    "eyrie.md": manual,
    "protocol/eyrie.md": reference,
    "protocol/expeditions.md": expeditions,
    "privacy.md": lambda: [f"hoard | {NUMBERS.hoard.log_lines} more lines"],
}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_states_the_numbers_that_the_rules_use(page):
    text = " ".join((DOCS / page).read_text().split())
    assert [phrase for phrase in PAGES[page]() if phrase not in text] == []
