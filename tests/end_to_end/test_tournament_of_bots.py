"""Bots play a whole Swiss on a real server, one of them as the `wyrmhall bot` command."""

import asyncio
from contextlib import AsyncExitStack

from tests.client.helpers import any_move
from tests.client.test_commands import wyrmhall as wyrmhall
from wyrmhall_client import connect


async def test_bots_play_a_swiss_to_its_end(server, wyrmhall, tmp_path):
    (tmp_path / "mine.py").write_text("def choose(turn):\n    return turn.moves[-1]\n")
    async with AsyncExitStack() as stack:
        bots = [await stack.enter_async_context(connect(server.url)) for _ in range(2)]
        organiser = bots[0].tournaments
        event = await organiser.create("Cup", "dragonheart", rounds=3, break_ms=0, code="ember")
        link = f"{server.url}/tournaments/{event}"
        flags = "--tournament", link, "--code", "ember", "--name", "Mine"
        command = await wyrmhall("bot", "mine.py:choose", server.url, *flags)
        await command.expect("Mine has entered Cup")
        for bot in bots:
            await bot.tournaments.join(link, code="ember")

        async def play(bot):
            deals = []
            async for table in bot.tournaments.play(event):
                assert table.public["status"] == "playing"
                await table.play(any_move)
                deals.append((await table.fair_deal()).verdict)
            return deals

        await organiser.start(event)
        assert await asyncio.gather(*map(play, bots)) == [["verified"] * 2] * 2
        ended = await bots[0].api.tournament(event)

    games = [game for each in ended["rounds"] for game in each["games"]]
    met = sorted(sorted(game["entrants"]) for game in games)
    assert (ended["status"], met) == ("finished", [[1], [1, 2], [1, 3], [2], [2, 3], [3]])
    assert sum(line["points"] for line in ended["standings"]) == 6
    rank = next(line["rank"] for line in ended["standings"] if line["name"] == "Mine")
    assert f"Your place is {rank} of 3" in await command.finish()
