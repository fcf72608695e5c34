"""Seeded simulations of many matches. With `-s`, they print the figures in docs/ratings.md."""

import math
import random
from collections import Counter, defaultdict
from statistics import correlation, fmean

import pytest

from wyrmhall.features.ratings.fairness import judge
from wyrmhall.features.ratings.skill import NEWCOMER, Skill
from wyrmhall.tables.events import Player

LUCK = 400
"""A player who is this much stronger wins 73% of games."""


class Season:
    def __init__(self):
        self.skills, self.meetings = defaultdict(lambda: NEWCOMER), Counter()

    def play(self, order):
        players = [Player(user, place, place + 1, moves=20) for place, user in enumerate(order)]
        verdicts, met = judge(players, self.skills, {}, self.meetings)
        self.skills |= {user: new for user, new in verdicts.items() if isinstance(new, Skill)}
        self.meetings.update(met)

    def play_honestly(self, strengths, users, chance):
        def performance(user):
            return strengths[user] - LUCK * math.log(chance.expovariate(1))

        self.play(sorted(users, key=performance, reverse=True))


@pytest.mark.parametrize(("accounts", "games"), [(1, 6), (40, 3)])
def test_forty_wins_over_second_accounts_buy_little(accounts, games):
    season = Season()
    for game in range(40):
        season.play(["farmer", f"second {game % accounts}"])
    shown = season.skills["farmer"].shown()
    print(accounts, shown)
    assert shown["rating"] < 1950
    assert (shown["games"], shown["provisional"]) == (games, True)


@pytest.mark.parametrize("seats", [2, 4])
def test_honest_ratings_converge(seats):
    chance, season = random.Random(1), Season()
    strengths = {f"u{number}": chance.gauss(1500, 300) for number in range(40)}
    for _week in range(6):
        season.meetings.clear()
        for _ in range(10 * len(strengths) // seats):
            season.play_honestly(strengths, chance.sample(list(strengths), seats), chance)
    ratings = [season.skills[user].rating for user in strengths]
    fit = correlation(ratings, list(strengths.values()))
    print(seats, f"correlation {fit:.2f}, mean {fmean(ratings):.0f}")
    # Luck alone holds it near 0.9 after so few games, with or without damping.
    assert fit > 0.85
    assert abs(fmean(ratings) - 1500) < 50


@pytest.mark.parametrize("gap", [0, 400])
def test_two_friends_who_play_every_day_are_rated_by_their_strength(gap):
    gaps = []
    for seed in range(8):
        chance, season = random.Random(seed), Season()
        for _week in range(12):
            season.meetings.clear()
            for _ in range(20):
                season.play_honestly({"a": gap, "b": 0}, "ab", chance)
        gaps.append(season.skills["a"].rating - season.skills["b"].rating)
    print(gap, f"mean {fmean(gaps):.0f}", sorted(gaps), season.skills["a"].shown())
    assert gap - 150 < fmean(gaps) < gap * 1.5 + 150
    assert not gap or min(gaps) > 0
