"""The manual, its examples, and policies on a real server."""

import importlib
import re
import subprocess
import sys

import numpy as np
import pytest

from tests.learn.tables import GAMES, SHORT
from tests.learn.test_encodings import check_game
from tests.learn.test_environment import check_with_pettingzoo
from tests.support.examples import DOCS, DRAGON_DUEL, code_blocks
from tests.support.servers import wyrmhall
from wyrmhall import learn
from wyrmhall_client import connect

LEARNER = DOCS / "examples" / "learner.py"


def train(folder, *flags):
    subprocess.run([sys.executable, LEARNER, *flags], cwd=folder, check=True)


@pytest.fixture
def duel(monkeypatch):
    monkeypatch.syspath_prepend(DRAGON_DUEL)
    return importlib.import_module("dragon_duel").DragonDuel()


@pytest.mark.parametrize("seats", [2, 4])
def test_a_plug_in_has_an_environment(duel, seats):
    check_with_pettingzoo(100, duel, seats)
    check_game(duel, seats, {}, seed=0, every=5)


def test_the_manuals_code_runs(duel, monkeypatch, capsys):
    playing, bot, plug_in = code_blocks("learning.md", "python")
    exec(playing, {})
    assert capsys.readouterr().out.count("'rank'") == 2
    exec(bot, {})
    monkeypatch.setattr("wyrmhall.learn.codec.load_game", {duel.id: duel}.get)
    exec(plug_in, {})


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_gives_the_true_sizes_and_real_actions(game):
    codec = learn.Codec(game)
    row = re.search(rf"^\| `{game}` \|(.*)", (DOCS / "learning.md").read_text(), re.MULTILINE)
    actions, size, examples = row[1].split("|")[:3]
    assert (int(actions), int(size)) == (len(codec.actions), codec.size)
    assert set(re.findall("`(.*?)`", examples)) <= set(codec.actions)


@pytest.mark.slow
@pytest.mark.long
def test_the_example_trains_and_plays_on_a_server(start_server, tmp_path):
    train(tmp_path, "--games", "40")
    arguments = f"{LEARNER}:play", start_server().url, "dragonheart", "--against", "easy"
    played = wyrmhall("bot", *arguments, cwd=tmp_path)
    assert played.returncode == 0, played.stderr
    assert "Scores:" in played.stdout


@pytest.mark.long
@pytest.mark.timeout(900)
def test_the_example_learns_to_beat_easy(tmp_path):
    train(tmp_path, "--games", "4000")
    measured = wyrmhall("arena", "dragonheart", f"{LEARNER}:play", "easy", cwd=tmp_path)
    assert float(re.search(r"interval ([\d.]+)%", measured.stdout)[1]) > 70


@pytest.mark.long
@pytest.mark.parametrize(("game", "seats", "options"), SHORT)
async def test_a_policy_plays_each_game_on_a_server(start_server, game, seats, options):
    env, chance = learn.env(game, seats, options), np.random.default_rng(0)
    shown = []

    def policy(seen):
        shown.append(seen)
        return chance.choice(np.flatnonzero(seen["action_mask"]))

    async with connect(start_server().url, name="Ada") as ada:
        table = await ada.create(game, seats, options=options)
        for _ in range(seats - 1):
            await table.add_bot("easy")
        assert (await table.play(learn.as_bot(policy, env.codec)))["winners"]
    assert shown
    assert all(map(env.observation_space("seat_0").contains, shown))
