"""The world's data files."""

from itertools import combinations
from math import dist
from typing import get_args

import msgspec
import pytest

from wyrmhall.engine import Playout
from wyrmhall.engine.randomness import FastRandom
from wyrmhall.features.eyrie.numbers import ARENA, NUMBERS
from wyrmhall.features.eyrie.world import outcomes
from wyrmhall.features.eyrie.world.atlas import FIRST_SITE, LAST_SITE, RULES, SITES
from wyrmhall.features.eyrie.world.shapes import STRENGTHS, Scene
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, SPECIES, Element
from wyrmhall.games.dragon_arena.teams import Dragon, Team
from wyrmhall_protocol.limits import MAX_NAME

SCENES = [(site, scene) for site in SITES.values() for scene in site.scenes.values()]
AT = {site.id: (site.place.x, site.place.y) for site in SITES.values()}


def test_the_sites_stand_apart_and_no_paths_cross():
    def side(a, b, point):
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])

    assert len(SITES) == 24
    assert all(70 <= x <= 930 and 70 <= y <= 1330 for x, y in AT.values())
    assert min(dist(a, b) for a, b in combinations(AT.values(), 2)) >= 150
    paths = [(AT[site.id], AT[end]) for site in SITES.values() for end in site.place.paths]
    for (a, b), (c, d) in combinations(paths, 2):
        assert side(a, b, c) * side(a, b, d) >= 0 or side(c, d, a) * side(c, d, b) >= 0


def test_every_site_is_reached_without_passing_the_last():
    reached = {FIRST_SITE}
    for _ in SITES:
        reached |= {each for site in reached - {LAST_SITE} for each in SITES[site].neighbours}
    assert reached == SITES.keys()


def test_each_artifact_is_at_one_site_and_the_ending_at_the_last():
    prizes = {site.id: site.story.prize for site in SITES.values()}
    assert sorted(each.artifact for each in prizes.values() if each.artifact) == sorted(ARTIFACTS)
    assert [site for site, each in prizes.items() if each.kind == "ending"] == [LAST_SITE]


def test_every_element_strength_and_species_matters_and_every_food_and_shard_is_found():
    needed = {choice.needs for _, scene in SCENES for choice in scene.choices}
    assert needed >= {*get_args(Element), *STRENGTHS, *SPECIES}
    assert {site.story.food for site in SITES.values()} == NUMBERS.foods.keys()
    assert {site.story.element for site in SITES.values()} == set(get_args(Element))


def test_each_site_has_two_trips_of_its_own_scenes_and_enough_for_later_ones():
    for site in SITES.values():
        assert len(site.story.scenes) >= 2 * RULES.scenes_per_trip
        assert sum(scene.role == "incident" for scene in site.scenes.values()) > 3


@pytest.mark.parametrize("species", SPECIES)
def test_any_hatchling_has_a_way_round_every_fight_and_a_chance_at_every_prize(species):
    dragon = Dragon(species, age="hatchling")
    for site, scene in SCENES:
        peaceful = [
            each for each in outcomes.offered(scene, dragon).values() if each.kind != "fight"
        ]
        assert len(peaceful) >= 2
        if scene.role == "prize":
            assert any(outcomes.chance(each, dragon, site) for each in peaceful)


def test_no_text_has_a_slot_that_would_be_left_unfilled():
    for site in SITES.values():
        story = site.story
        named = msgspec.json.encode([site.scenes, story.person]).decode()
        assert named.count("{dragon") == named.count("{dragon}") == named.count("dragon}")
        assert "{" not in story.blurb + story.person.about + story.prize.text + story.prize.rumour
    assert all(len(scene.wild.name) <= MAX_NAME for _, scene in SCENES if scene.wild)


def test_a_hatchling_that_moves_at_random_wins_about_half_its_fights_near_home():
    near = [(s, scene) for s, scene in SCENES if scene.wild and s.place.wilds == "hatchling"]
    random, wins = FastRandom(0), []
    for site, scene in near:
        for species in SPECIES:
            dragons = (Dragon(species, age="hatchling"), outcomes.wild_dragon(scene.wild, site))
            loadouts = [msgspec.to_builtins(Team((dragon,))) for dragon in dragons]
            duel = Playout(ARENA, 2, {"format": "duel", "strength": "true"}, loadouts=loadouts)
            while duel.to_move:
                seat = duel.to_move[0]
                duel.play(seat, random.choice(duel.moves(seat)))
            wins.append(list(duel.result.winners) == [0])
    assert RULES.bots["hatchling"] == "easy"
    assert 0.35 < sum(wins) / len(wins) < 0.65


PLAIN = {"needs": "nothing", "text": "Wait", "won": "It passes."}
FLAME = {"needs": "flame", "text": "Burn", "won": "It burns.", "lost": "It does not."}


@pytest.mark.parametrize(
    ("scene", "fault"),
    [
        ({"choices": [PLAIN, FLAME | {"needs": "fire"}]}, "'fire' is no element"),
        ({"choices": [PLAIN, FLAME | {"lost": None}]}, "it can be lost"),
        ({"choices": [PLAIN, FLAME | {"needs": "fight"}]}, "two choices"),
        ({"choices": [PLAIN, FLAME, FLAME | {"needs": "fight"}]}, "a wild dragon"),
        ({"choices": [FLAME, FLAME], "role": "prize"}, "any dragon can win"),
    ],
)
def test_a_faulty_scene_is_refused_as_it_loads(scene, fault):
    with pytest.raises(msgspec.ValidationError, match=fault):
        msgspec.convert({"text": "A gate.", **scene}, Scene)
