"""A simulated master finds everything, in a few weeks. `pytest -s` prints the figures."""

from statistics import median

from tests.features.eyrie.world.walker import Walker
from wyrmhall.features.eyrie.world.atlas import SITES
from wyrmhall.features.eyrie.world.documents import describe_journal
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS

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
