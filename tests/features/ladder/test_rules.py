"""The scale, and who plays whom."""

import random
import re
from pathlib import Path
from statistics import fmean

import pytest

from wyrmhall.features.ladder.pairing import (
    PATIENCE_MS,
    REMEMBERED,
    Climber,
    opponent_for,
    remembered_as,
)
from wyrmhall.features.ladder.results import points
from wyrmhall.features.ladder.rows import Side
from wyrmhall.features.ladder.scale import MEASURED, Strength, marks
from wyrmhall.match.games import find_game
from wyrmhall.match.origin import QUEUE
from wyrmhall.tables.events import Player, TableClosed

DOCS = Path(__file__).parents[3] / "docs"


def climber(owner, rating=1500, recent=(), due_at=0, game="dragonheart"):
    return Climber({"id": f"{owner} {rating}", "name": "Bot"}, owner, game, rating, recent, due_at)


@pytest.mark.parametrize("game", MEASURED)
def test_the_marks_come_from_the_games_page_and_are_published(game):
    page = (DOCS / "games" / f"{game}.md").read_text().partition("## Bots")[2]
    for (better, worse), measured in zip(
        [("normal", "easy"), ("hard", "normal")], MEASURED[game], strict=True
    ):
        row = re.search(rf"^\| `{better}(` against `| ){worse}.*", page, re.M)[0]
        share = re.search(r"([\d.]+)% \| [\d.]+% to", row)
        assert measured.share == pytest.approx(float(share[1]) / 100 if share else 1)
        games = re.search(r"--games (\d+)", row) or re.search(r"(\d+), (\d+), (\d+)", row)
        assert measured.games == sum(map(int, games.groups()))
    row = "| {name} | {easy} | {normal} | {hard} |".format(name=find_game(game).name, **marks(game))
    assert row in (DOCS / "bots.md").read_text()


def test_one_game_is_rated_by_glickos_formula():
    after = Strength(1500, 200).after(Strength(1400, 30), 1)
    assert after == pytest.approx((1563.4, 175.2), abs=0.1)


@pytest.mark.parametrize("truth", [867, 1300, 1500, 1863, 2100])
def test_a_lone_bot_finds_its_place_among_the_marks(truth):
    chance, ratings, errors = random.Random(truth), marks("dragonheart"), []
    for _ in range(40):
        strength, recent = Strength(), []
        for _ in range(50):
            level = opponent_for(climber("a", strength.rating, recent), [], [], 0)
            won = chance.random() < 1 / (1 + 10 ** ((ratings[level] - truth) / 400))
            strength = strength.after(Strength(ratings[level], 0), won)
            recent = [*recent, remembered_as(level)][-REMEMBERED:]
        errors.append(abs(strength.rating - truth))
    assert fmean(errors) < 75


@pytest.mark.parametrize(
    ("bot", "level"),
    [
        (climber("a", 900), "easy"),
        (climber("a", 1800), "hard"),
        (climber("a", 1800, ["house hard"] * 2), "normal"),
        (climber("a", 2400, ["house normal"] * 2, game="a-plug-in"), "normal"),
    ],
)
def test_a_lone_bot_meets_the_nearest_mark_but_not_three_times_running(bot, level):
    assert opponent_for(bot, [bot], [], 0) == level


def test_the_nearest_rival_is_chosen():
    far, near = climber("b", 1900), climber("c", 1400)
    assert opponent_for(climber("a"), [far, near], [far, near], 0) is near


@pytest.mark.parametrize(
    "other",
    [
        climber("a", 1501),
        climber("b", 2200),
        climber("b", game="hero-realms"),
        climber("b", recent=["a", "house easy"]),
        climber("b", recent=["c", "d"]),
    ],
    ids=["same owner", "too far", "other game", "met lately", "due for the house"],
)
def test_these_are_no_rivals(other):
    bot = climber("a")
    assert opponent_for(bot, [other], [other], 0) == "normal"
    assert isinstance(opponent_for(other, [bot], [bot], 0), str)


def test_a_busy_rival_is_waited_for_a_while():
    bot, busy = climber("a"), climber("b", due_at=None)
    assert opponent_for(bot, [busy], [], PATIENCE_MS - 1) is None
    assert opponent_for(bot, [busy], [], PATIENCE_MS) == "normal"


@pytest.mark.parametrize(
    ("winners", "left", "score"),
    [([0], False, 0), ([1], False, 1), ([0, 1], False, 0.5), ([], False, 0.5), ([1], True, 0)],
)
def test_a_finished_game_counts_by_its_winners_but_never_for_a_leaver(winners, left, score):
    player = Player("u", 0, 1, seat=1, resigned=left)
    closed = TableClosed("t", "dragonheart", QUEUE, False, True, "score", [player])
    sides = [Side("house easy", level="easy"), Side("owner", user="u")]
    assert points(sides, closed, winners) == {1: score}
