"""The checker can fail: each kind of damage to a real game's evidence is named."""

import asyncio
import copy

import pytest

from tests.faults.checker import game_problems, rating_problems
from tests.faults.clock_checker import MARGIN_MS, clock_problems
from tests.faults.crowd import LONG_CLOCK, Crowd, Kind
from tests.faults.hall import Hall


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    async def play():
        hall = Hall(tmp_path_factory.mktemp("checker"), [{}])
        kinds = [Kind("dragonheart", 2, fields={"delay_ms": 50, "clock": LONG_CLOCK})]
        try:
            await hall.start()
            async with Crowd(hall, kinds=kinds) as crowd:
                await crowd.progress(1)
        finally:
            await hall.close()
        return crowd.last_game

    return asyncio.run(play())


def lose_a_move(game):
    del game.replay["entries"][-1]


def double_a_move(game):
    game.replay["entries"].append(game.replay["entries"][-1])


def acknowledge_a_move_under_two_seqs(game):
    game.acks.append(game.acks[0]._replace(seq=game.acks[0].seq + 1))


def store_a_refused_move(game):
    game.acks = [ack for ack in game.acks if ack != game.acks[0]]


def show_a_spectator_another_board(game):
    sights = game.viewers[-1]
    sights[-2] = sights[-2]._replace(public=sights[-2].public | {"board": {}})


def show_a_player_the_other_hand(game):
    game.viewers[0][-1] = game.viewers[0][-1]._replace(private=game.viewers[1][-1].private)


def show_a_spectator_a_move_at_once(game):
    game.viewers[-1][-1] = game.viewers[-1][-1]._replace(at=game.replay["entries"][-1]["at"])


def keep_the_last_patch_from_a_viewer(game):
    game.viewers[0] = [sight for sight in game.viewers[0] if "result" not in sight.public]


def abort_the_table(game):
    game.replay["entries"][-1] = {"kind": "abort", "reason": "error", "at": 1}


def change_an_entry(game):
    game.replay["entries"][1]["at"] += 1


def test_a_sound_game_has_no_problems(played):
    assert played.acks and all(played.viewers)
    assert game_problems(played) == []


@pytest.mark.parametrize(
    ("damage", "verdict"),
    [
        (lose_a_move, "lost"),
        (double_a_move, "doubled"),
        (acknowledge_a_move_under_two_seqs, "lost"),
        (store_a_refused_move, "unacknowledged"),
        (show_a_spectator_another_board, "forked"),
        (show_a_player_the_other_hand, "forked"),
        (show_a_spectator_a_move_at_once, "early"),
        (keep_the_last_patch_from_a_viewer, "unfinished: viewer 0"),
        (abort_the_table, "unfinished: the table was aborted"),
        (change_an_entry, "altered"),
    ],
)
@pytest.mark.parametrize("upgrading", [False, True])
def test_damage_is_found(played, damage, verdict, upgrading):
    game = copy.deepcopy(played)
    game.upgrading = upgrading
    damage(game)
    assert any(problem.startswith(verdict) for problem in game_problems(game))


def test_a_newer_field_may_be_missing_only_during_an_upgrade(played):
    game = copy.deepcopy(played)
    del game.viewers[0][-1].public["board"]["revealed"]
    assert game_problems(game)[0].startswith("forked")
    game.upgrading = True
    assert game_problems(game) == []


FAULT_MS = MARGIN_MS + 1000


@pytest.fixture
def last_turn(played):
    """A game whose last move was charged for a fault, that move's entry, and its prompt."""
    game = copy.deepcopy(played)
    entry = game.replay["entries"][-1]
    entry.update(at=entry["at"] + FAULT_MS, used=entry.get("used", 0) + FAULT_MS)
    return game, entry, (entry["seat"], entry["n"])


def verdicts(game):
    return [problem.partition(":")[0] for problem in clock_problems(game)]


def test_a_sound_games_clocks_have_no_problems(played):
    assert played.sent and verdicts(played) == []


def test_time_charged_after_a_move_was_sent_is_found(last_turn):
    game, entry, _ = last_turn
    assert verdicts(game) == ["overcharged"]
    entry["by"] = "clock"
    assert verdicts(game) == ["timed out"]


def test_time_charged_in_a_checkpoint_is_found(last_turn):
    game, entry, _ = last_turn
    checkpoint = {"kind": "checkpoint", "at": entry["at"], "used": entry.pop("used")}
    game.replay["entries"].insert(-1, checkpoint)
    assert verdicts(game) == ["overcharged"]


def test_a_timeout_is_the_servers_fault_only_if_the_prompt_never_arrived(last_turn):
    game, entry, (seat, n) = last_turn
    entry["by"] = "clock"
    del game.sent[seat, n]
    assert verdicts(game) == []
    game.viewers[seat] = [each for each in game.viewers[seat] if (each.prompt or {}).get("n") != n]
    assert verdicts(game) == ["timed out"]


def test_a_stall_of_the_clients_excuses_only_the_time_that_it_covers(last_turn):
    game, entry, _ = last_turn
    game.stalls = [(entry["at"], entry["at"] + FAULT_MS)]
    assert verdicts(game) == ["overcharged"]
    game.stalls = [(entry["at"] - FAULT_MS, entry["at"])]
    assert verdicts(game) == []


@pytest.mark.parametrize(
    ("rating", "changes", "sound"),
    [
        ({"games": 1, "rating": 1600}, {"a": 100}, True),
        ({"games": 0, "rating": 1500}, {}, False),
        ({"games": 2, "rating": 1600}, {"a": 100}, False),
        ({"games": 1, "rating": 1680}, {"a": 100}, False),
    ],
)
def test_a_rating_must_count_its_game_once(rating, changes, sound):
    assert (list(rating_problems(["a"], rating, changes)) == []) == sound


def test_a_game_that_was_excused_must_not_count():
    newcomer = {"games": 0, "rating": 1500}
    assert list(rating_problems(["a"], newcomer, {}, ["a"])) == []
    assert list(rating_problems(["a"], newcomer | {"games": 1}, {}, ["a"]))
