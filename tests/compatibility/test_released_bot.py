"""A bot that only queues, on the SDK of 0.1.0, in a tournament."""

import asyncio
import os
import sys

import pytest

from tests.client.helpers import any_move
from tests.faults import release
from wyrmhall_client import connect

BOT = """
import asyncio, sys
from wyrmhall_client import connect

async def main(address, token):
    async with connect(address, token=token) as client:
        ticket = await client.queue("dragonheart", 2)
        print(hasattr(client, "tournaments"), flush=True)
        table = await ticket
        await table.play(lambda turn: turn.moves[-1])
        print((await table.fair_deal()).verdict)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.mark.slow
async def test_it_plays_the_table_that_a_tournament_gives_it(start_server, tmp_path):
    server = start_server()
    env = os.environ | release.unpack(tmp_path / "release", ["protocol", "clients/python"])
    async with connect(server.url) as ann:
        event = await ann.tournaments.create("Cup", "dragonheart", rounds=1)
        await ann.tournaments.join(event)
        async with connect(server.url) as owner:
            await owner.tournaments.join(event)
        command = sys.executable, "-c", BOT, server.url, owner.token
        bot = await asyncio.create_subprocess_exec(*command, env=env, stdout=-1)
        assert await bot.stdout.readline() == b"False\n"
        await ann.tournaments.start(event)
        results = [await table.play(any_move) async for table in ann.tournaments.play(event)]
    assert (await bot.communicate())[0] == b"verified\n"
    assert [result["reason"] not in ("forfeit", "left") for result in results] == [True]
