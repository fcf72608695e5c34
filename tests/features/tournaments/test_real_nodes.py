"""Tournaments on real servers, where results and steps race."""

import asyncio
import itertools

import pytest

from tests.features.tournaments import kit


async def play(player, rounds):
    """Whoever has the second seat resigns. Returns the tables."""
    for number in range(rounds):
        matched = (await player.until(lambda n=number: player.pushes("matched")[n:]))[0]
        table = matched["table"]
        await player.ask("ready", table=table)
        await player.view(table, lambda view: view.status != "waiting")
        if matched["seat"]:
            await player.ask("resign", table=table)
    return [push["table"] for push in player.pushes("matched")]


@pytest.mark.slow
async def test_results_that_come_together_end_each_round_once(nodes, dial, http):
    organiser, *players = [
        await dial(node) for node in itertools.islice(itertools.cycle(nodes), 13)
    ]
    tournament = await kit.create(organiser, rounds=3, break_ms=0)
    await asyncio.gather(*(kit.join(tournament, player) for player in players))
    await organiser.ask("tournament_follow", tournament=tournament)
    await asyncio.gather(
        *(organiser.ask("tournament_start", tournament=tournament) for _ in range(2))
    )
    seated = await asyncio.gather(*(play(player, 3) for player in players))
    await organiser.until(
        lambda: organiser.pushes("tournament")[-1]["tournament"]["status"] == "finished"
    )
    page = (await http.get(f"{nodes[1].url}/api/tournaments/{tournament}")).json()
    tables = [game["table"] for each in page["rounds"] for game in each["games"]]
    assert sorted(itertools.chain(*seated)) == sorted(tables * 2)
    assert sum(line["points"] for line in page["standings"]) == len(tables) == 18
