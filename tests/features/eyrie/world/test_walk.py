"""A simulated master finds everything, in a few weeks. `pytest -s` prints the figures."""

from statistics import mean, median

import msgspec

from tests.features.eyrie.world.walker import Walker
from wyrmhall.engine import Playout
from wyrmhall.features.eyrie.world.atlas import RULES, SITES
from wyrmhall.features.eyrie.world.documents import describe_journal
from wyrmhall.features.eyrie.world.fights import DUEL
from wyrmhall.features.eyrie.world.outcomes import wild_dragon
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS
from wyrmhall.games.dragon_arena.teams import Strength, Team

EGGS = ("flame", "frost", "storm", "stone") * 3


def test_a_master_who_plays_daily_finds_everything_in_a_few_weeks():
    walkers = [Walker(seed, egg) for seed, egg in enumerate(EGGS)]
    days = [walker.walk() for walker in walkers]
    for walker in walkers:
        journal = describe_journal(walker.master)
        assert walker.master.travels.visits.keys() == SITES.keys()
        assert sorted(page["id"] for page in journal["artifacts"]) == sorted(ARTIFACTS)
        assert len(journal["secrets"]) == journal["pieces"]
        assert len(journal["people"]) == len(SITES)
        assert "ending" in journal
    with_news = sum(walker.days_with_news for walker in walkers) / sum(days)
    print(
        f"\nThe whole map takes {median(days):g} days ({min(days)} to {max(days)}) and "
        f"{median(walker.trips for walker in walkers):g} trips. "
        f"{with_news:.0%} of days bring a new site, artifact or piece."
    )
    assert 14 <= median(days) <= 35
    assert with_news > 0.7


def wins(own, site, seed):
    """The master plays as the normal bot does."""
    wild = next(scene.wild for scene in site.scenes.values() if scene.wild)
    teams = [msgspec.to_builtins(Team((each,))) for each in (own, wild_dragon(wild, site))]
    duel, turn = Playout(DUEL.game, 2, DUEL.options, seed=seed, loadouts=teams), 0
    while duel.to_move:
        seat, turn = duel.to_move[0], turn + 1
        level = RULES.bots[site.place.wilds] if seat else "normal"
        duel.play(seat, duel.suggest(seat, level, seed=f"{seed} {turn}"))
    return list(duel.result.winners) == [0]


def test_the_farthest_wild_dragons_are_a_fair_match_for_the_drake_that_reaches_them():
    far, results = [site for site in SITES.values() if site.place.wilds == "adult"], []
    for seed, egg in enumerate(EGGS):
        (walker := Walker(seed, egg)).walk()
        for site in far:
            own = msgspec.structs.replace(walker.arrivals[site.id], training=Strength(claw=1))
            results.append(wins(own, site, f"{seed} {site.id}"))
    print(f"\nA master wins {mean(results):.0%} of {len(results)} fights with wild adults.")
    assert 0.4 < mean(results) < 0.7
