import asyncio
import os
import time
from types import SimpleNamespace

import psutil
import pytest
from prometheus_client import REGISTRY

from tests.support import odd_games
from tests.support.local_games import installed
from wyrmhall.bots.process import JobFailed
from wyrmhall.bots.schedule import MAX_WAITING
from wyrmhall.bots.workers import Workers
from wyrmhall.settings import Settings

pytestmark = pytest.mark.expect_errors(r"a (bot|hint|replay) failed at table \w+ of faulty")


@pytest.fixture(scope="module", autouse=True)
def games(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("games"), odd_games.Plain, odd_games.Faulty):
        yield


@pytest.fixture
async def workers():
    workers = Workers(Settings(bot_limit_ms=300))
    yield workers
    workers.close()


def failures(job, reason):
    return REGISTRY.get_sample_value("wyrmhall_job_failures_total", {"job": job, "reason": reason})


async def against_a_bot(player, game, **options):
    """A table at which the bot moves first."""
    table = (await player.ask("create", game=game, seats=2, options=options, sit=False))["table"]
    await player.ask("add_bot", table=table, level="normal")
    await player.ask("join", table=table)
    return table


@pytest.mark.parametrize(
    ("fault", "reason", "told"),
    [
        ("sleep", "hung", "stopped after 0.3 s"),
        ("spin", "hung", "stopped after 0.3 s"),
        ("crash", "crashed", "died with status 7"),
        ("fail", "raised", "RuntimeError('no idea')"),
    ],
)
async def test_a_failing_bot_is_logged_and_counted_and_its_game_goes_on(
    hall, caplog, fault, reason, told
):
    player = await hall.dial(await hall.start(bot_limit_ms=300, bot_pace_ms=0))
    before = failures("bot", reason)

    table = await against_a_bot(player, "faulty", fault=fault)

    assert (await player.play_out(table))["reason"] == "said"
    assert failures("bot", reason) == before + 1
    (line,) = [each for each in caplog.messages if f"table {table} of faulty" in each]
    assert told in line


async def test_a_hung_hint_or_replay_is_refused(hall):
    player = await hall.dial(await hall.start(bot_limit_ms=300))
    table = (await player.ask("create", game="faulty", seats=1))["table"]
    before = failures("hint", "hung"), failures("replay", "hung")

    assert (await player.refusal("hint", table=table)).code == "unavailable"
    await player.play_out(table)
    assert (await hall.get(f"/api/tables/{table}/frames?view=0")).status_code == 503
    assert (failures("hint", "hung") - 1, failures("replay", "hung") - 1) == before


async def test_other_games_and_replays_go_on_while_a_game_hangs_at_many_tables(hall, monkeypatch):
    # A job is slow after 60 ms, and none is stopped during the test.
    monkeypatch.setattr("wyrmhall.bots.workers._SLOW", 0.0001)
    player = await hall.dial(await hall.start(bot_limit_ms=600_000, bot_pace_ms=0))
    for _ in range(8):
        await against_a_bot(player, "faulty")

    table = await against_a_bot(player, "plain")

    await player.play_out(table)
    assert (await hall.journal(table))[3]["move"]["say"] is True
    answers = await asyncio.gather(*(hall.get(f"/api/tables/{table}/frames") for _ in range(10)))
    assert [each.status_code for each in answers] == [200] * 10


async def test_jobs_do_not_queue_behind_a_game_that_always_hangs(workers):
    jobs = [workers.run("bot", "faulty", "t", odd_games.sleep) for _ in range(30)]
    healthy = [workers.run("bot", "plain", "t", abs, -number) for number in range(30)]

    reasons = [each.reason for each in await asyncio.gather(*jobs, return_exceptions=True)]

    assert await asyncio.gather(*healthy) == list(range(30))
    assert reasons == ["hung"] * 4 + ["skipped"] * 26
    assert await workers.run("bot", "faulty", "t", abs, -1) == 1


async def test_a_job_is_not_charged_for_waiting_for_a_core(workers, monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: SimpleNamespace(user=1, system=0))

    assert await workers.run("bot", "plain", "t", time.sleep, 0.6) is None


async def test_a_process_that_died_while_idle_fails_no_job(workers):
    process = psutil.Process(await workers.run("bot", "plain", "t", os.getpid))
    process.kill()
    await asyncio.to_thread(os.waitid, os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)

    assert await workers.run("bot", "plain", "t", os.getpid) != process.pid


async def test_a_job_past_the_bound_is_refused_and_a_cancelled_one_makes_room(workers):
    def replay():
        return workers.run("replay", "plain", "t", abs, -1)

    jobs = [replay() for _ in range(1 + MAX_WAITING["replay"])]
    with pytest.raises(JobFailed, match="32 are waiting"):
        await replay()

    jobs.pop().cancel()
    await asyncio.sleep(0)
    assert set(await asyncio.gather(*jobs, replay())) == {1}
