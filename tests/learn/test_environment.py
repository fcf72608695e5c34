import copy
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from tests.learn.tables import EVERY, GAMES, SHORT
from wyrmhall import learn
from wyrmhall.engine import Encoding, Playout, Result, SetupError, load_game
from wyrmhall.engine.arena import ArenaError
from wyrmhall.learn.environment import final_rewards


def first_action(arrays):
    return arrays["action_mask"].argmax()


def first_move(turn):
    return turn.moves[0]


def play_out(env, policy=first_action):
    """Each agent's reward and info at the end."""
    ends = {}
    for agent in env.agent_iter():
        arrays, reward, over, _, info = env.last()
        if over:
            ends[agent] = reward, info
        else:
            assert (reward, info) == (0, {})
        env.step(None if over else policy(arrays))
    return ends


def check_with_pettingzoo(cycles, *table, **keywords):
    env = learn.env(*table, **keywords)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, cycles)
    seed_test(lambda: learn.env(*table, **keywords), cycles // 4)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_it_passes_pettingzoos_tests_with_every_default(game):
    api_test(learn.env(game))
    seed_test(lambda: learn.env(game))


@pytest.mark.parametrize(("allowed", "seats"), [((1, 2, 3), 2), ((3, 4), 3)])
def test_it_has_two_seats_unless_two_cannot_play(monkeypatch, allowed, seats):
    monkeypatch.setattr(type(load_game("dragons-breath")), "seats", allowed)
    assert learn.env("dragons-breath").max_num_agents == seats
    assert learn.Codec("dragons-breath").seats == seats


def test_numpys_numbers_serve_as_arguments():
    env = learn.env("hero-realms", np.int64(3), {"max_rounds": np.int64(2)}, bots={0: first_move})
    env.reset(seed=0)
    assert len(play_out(env)) == 2
    assert env.playout.options["max_rounds"] == 2


@pytest.mark.parametrize(("game", "seats", "options"), SHORT)
def test_it_passes_pettingzoos_tests(game, seats, options):
    check_with_pettingzoo(100, game, seats, options)


@pytest.mark.long
@pytest.mark.parametrize(("game", "seats", "options"), EVERY)
def test_it_passes_them_at_every_preset_and_seat_count(game, seats, options):
    check_with_pettingzoo(200, game, seats, options)


def test_it_passes_them_with_bots_in_other_seats():
    check_with_pettingzoo(100, "dragons-breath", 3, bots={0: "easy", 2: "normal"})


def test_every_game_is_tested():
    assert [table.values[0] for table in SHORT] == GAMES


def test_a_seed_deals_as_the_arena_does_and_fixes_the_later_deals():
    def deals(seed):
        env = learn.env("dragonheart")
        return [env.reset(seed=each) or env.playout.state for each in (seed, None, None)]

    first, second, third = deals(np.int64(7))
    assert first == Playout("dragonheart", seed=7).state
    assert [first, second, third] == deals(7)
    assert first != second != third != deals(8)[2]
    assert deals(None) != deals(None)


def test_the_second_chooser_in_the_arena_cannot_see_the_sealed_choice():
    env = learn.env("dragon-arena", options={"format": "duel"})
    env.reset(seed=0)
    own, others = set(), set()
    choices = np.flatnonzero(env.last()[0]["action_mask"])
    for action in choices:
        env.reset(seed=0)
        env.step(action)
        assert env.agent_selection == "seat_1"
        own.add(pickle.dumps(env.observe("seat_0")))
        others.add(pickle.dumps(env.last()))
    assert len(own) == len(choices) > 1
    assert len(others) == 1


def test_only_the_agent_that_is_asked_sees_a_half_made_move():
    env = learn.env("reign-of-dragoness")
    env.reset(seed=0)
    chosen = env.codec.parts["chosen"]
    while not env.last()[0]["observation"][chosen].any():
        other = "seat_1" if env.agent_selection == "seat_0" else "seat_0"
        before, board = env.observe(other), env.playout.board
        env.step(action := np.flatnonzero(env.last()[0]["action_mask"])[-1])
    arrays = env.last()[0]
    assert arrays["observation"][chosen][action] == 1
    assert arrays["action_mask"].sum() > 1
    assert env.playout.board == board
    assert pickle.dumps(env.observe(other)) == pickle.dumps(before)
    assert not before["action_mask"].any()


@pytest.mark.parametrize(
    ("teams", "winners", "rewards"),
    [
        ([[0], [1]], [1], [-1, 1]),
        ([[0], [1]], [0, 1], [0, 0]),
        ([[0], [1]], [], [0, 0]),
        ([[0], [1], [2]], [0], [1, -0.5, -0.5]),
        ([[0], [1], [2]], [0, 2], [0.25, -0.5, 0.25]),
        ([[0, 1], [2, 3]], [2, 3], [-1, -1, 1, 1]),
        ([[0, 1]], [0, 1], [1, 1]),
        ([[0, 1]], [], [-1, -1]),
    ],
)
def test_rewards_divide_the_win_between_the_sides(teams, winners, rewards):
    assert final_rewards(teams, Result(winners, "")) == dict(enumerate(rewards))


def test_teammates_get_the_same_reward_at_the_end():
    env = learn.env("hero-realms", 4, {"format": "hydra", "max_rounds": 3}, bots={3: "normal"})
    env.reset(seed=0)
    ends = play_out(env)
    assert {agent: (reward, info["rank"]) for agent, (reward, info) in ends.items()} == {
        "seat_0": (-1, 3),
        "seat_1": (-1, 3),
        "seat_2": (1, 1),
    }
    assert ends["seat_2"][1]["score"] == env.playout.scores[2]


@pytest.mark.parametrize(("game", "seats", "options"), SHORT)
def test_a_policy_plays_the_same_game_as_a_bot_and_as_an_agent(game, seats, options):
    def policy(arrays):
        allowed = np.flatnonzero(arrays["action_mask"])
        return allowed[int(arrays["observation"].sum() * 1000) % len(allowed)]

    agents = learn.env(game, seats, options)
    bots = learn.env(game, seats, options, bots={1: learn.as_bot(policy, agents.codec)})
    for env in (agents, bots):
        env.reset(seed=3)
        play_out(env, policy)
    assert bots.playout.state == agents.playout.state


def test_an_agent_can_imitate_a_bot_through_moves_of_several_actions():
    env = learn.env("reign-of-dragoness", options={"rounds": 2})
    env.reset(seed=0)
    play = env.playout.copy()

    def advice(game):
        return game.suggest(game.to_move[0], "normal", seed=0)

    play_out(env, lambda _: env.decision.towards(advice(env.playout)))
    while play.to_move:
        play.play(play.to_move[0], advice(play))
    assert env.playout.state == play.state


def test_a_bot_plays_under_other_options_only_if_they_fit():
    bot = learn.as_bot(first_action, learn.Codec("dragonlance"))

    def play(*table):
        env = learn.env(*table, bots={0: bot})
        env.reset(seed=0)
        return play_out(env)

    assert play("dragonlance", 2, {"max_rounds": 1})
    for table in (("dragonheart",), ("dragonlance", 3), ("dragonlance", 2, {"hordes": 2})):
        with pytest.raises(learn.EncodingError, match="the policy is for dragonlance with 2 seats"):
            play(*table)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = learn.env("dragonheart", bots={1: "easy"})
    env.reset(seed=0)
    assert play_out(clone(env)) == play_out(env)


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        (0, r"action 0 \(guard\) is not legal; the mask allows \[4, 5, 6, 7, 8\]"),
        (-1, "action -1 is not legal"),
        (99, "action 99 is not legal"),
        (4.0, "an action is an integer, not 4.0"),
        (None, "an action is an integer, not None"),
    ],
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, complaint):
    env = learn.env("dragon-arena")
    env.reset(seed=0)
    before = pickle.dumps(env.last())
    with pytest.raises(learn.IllegalAction, match=complaint):
        env.step(action)
    assert pickle.dumps(env.last()) == before


@pytest.mark.parametrize(
    ("keywords", "error", "complaint"),
    [
        ({"seats": 3}, SetupError, "takes 2 seats, not 3"),
        ({"options": {"rounds": 1}}, SetupError, "unknown field `rounds`"),
        ({"bots": {2: "easy"}}, SetupError, "some of the seats 0 to 1"),
        ({"bots": {0: "easy", 1: "easy"}}, SetupError, "but not all"),
        ({"bots": "easy"}, SetupError, "bots go by seat"),
        ({"bots": {1: "medium"}}, ArenaError, "expected easy, normal, hard"),
        ({"render_mode": "rgb_array"}, SetupError, "'ansi', 'human' or None"),
    ],
)
def test_a_bad_argument_is_named(keywords, error, complaint):
    with pytest.raises(error, match=complaint):
        learn.env("dragonheart", **keywords)


def test_it_asks_for_a_reset_before_a_game_and_after_one():
    env = learn.env("dragon-arena")
    for call in (env.last, lambda: env.observe("seat_0"), lambda: env.step(0)):
        with pytest.raises(RuntimeError, match=r"call reset\(\)"):
            call()
    env.reset(seed=0)
    play_out(env)
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        env.step(None)


def test_it_renders_the_public_board(capsys):
    env = learn.env("dragonheart", render_mode="ansi")
    env.reset(seed=0)
    assert json.loads(env.render())["players"] == env.playout.board["players"]
    learn.env("dragonheart", render_mode="human").reset(seed=0)
    assert capsys.readouterr().out == env.render() + "\n"


class Plain(Encoding):
    def actions(self):
        return ["a", "b", "c", "d", "e"]

    def spell(self, view, move):
        return ["abcde"[move["dragon"]]]

    def observe(self, view, out):
        out.flag("always", True)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"actions": lambda _: "aa"}, "lists the action 'a' twice"),
        ({"actions": lambda _: "abcd"}, "with 'e', which it does not list"),
        ({"spell": lambda *_: ["a"]}, "cannot tell"),
        ({"spell": lambda *_: "a"}, "not as a list of actions"),
        ({"spell": lambda *_: ["a", "b"]}, "lacks `splits_moves`"),
        (
            {"spell": lambda s, v, move: ["a"] * (move["dragon"] + 1), "splits_moves": True},
            "cannot tell",
        ),
        (
            {"observe": lambda _, view, out: out.one_of("x", 0, view.moves)},
            r"wrote \('x', 4\) where",
        ),
    ],
)
def test_a_faulty_encoding_is_reported(changes, complaint):
    with pytest.raises(learn.EncodingError, match=f"Faulty .*{complaint}"):
        env = learn.env("dragon-arena", encoding=type("Faulty", (Plain,), changes))
        env.reset(seed=0)
        play_out(env)


def test_a_game_without_an_encoding_says_so(monkeypatch):
    monkeypatch.setattr(type(load_game("dragonheart")), "encoding_type", None)
    with pytest.raises(learn.EncodingError, match="Dragonheart has no encoding"):
        learn.env("dragonheart")


@pytest.mark.slow
def test_without_the_extra_the_server_and_games_load_and_the_kit_says_what_to_install():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium"]))
import wyrmhall.app, wyrmhall.cli, wyrmhall.engine
print(len(wyrmhall.engine.installed_games()))
import wyrmhall.learn
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert int(run.stdout) >= len(GAMES)
    assert run.stderr.endswith("pip install '.[learn]'\n")
