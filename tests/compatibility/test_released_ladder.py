"""A real node of 0.1.0 takes over a ladder's table, and the result still counts."""

import asyncio
from contextlib import aclosing

import pytest

from tests.faults import release
from tests.support.servers import COMMAND
from wyrmhall_client import connect


@pytest.mark.long
@pytest.mark.services
@pytest.mark.expect_errors("the game 'dragon-arena' failed to load")
async def test_the_release_plays_a_ladders_game_out(
    start_server, redis_server, postgres_server, tmp_path
):
    shared = {"redis": redis_server.new_url(), "database": postgres_server.new_url()}
    shared |= {"lease_ms": 30_000, "store_timeout_ms": 30_000, "bot_pace_ms": 0}
    old = start_server(command=COMMAND, env=release.unpack(tmp_path / "release"), **shared)
    new = start_server(**shared)
    async with connect(new.url) as owner:
        await owner.account.register("Owner", "long enough")
        token = (await owner.account.bot_token("Climber"))["token"]
    async with connect(new.url, token=token) as bot, aclosing(bot.ladder.play("dragonheart")) as it:
        table = (await anext(it)).id
    new.stop()

    async with connect(old.url, token=token) as bot:
        assert "ladder_join" not in bot.server["features"]
        result = await (await bot.watch(table)).play(lambda turn: turn.moves[-1])
    assert not result.get("leavers")

    async with connect(start_server(**shared).url, token=token) as bot, asyncio.timeout(60):
        while "table" in (place := await bot.ladder.leave("dragonheart")):
            await asyncio.sleep(0.1)
    assert place["rating"]["games"] == 1
