import asyncio
import hashlib
import random

import pytest

from tests.support.wire import mover, play_out, start_table
from wyrmhall.engine import installed_games

SHORT = {
    "reign-of-dragoness": {"rounds": 1},
    "hero-realms": {"max_rounds": 5},
    "dragonlance": {"max_rounds": 5},
}


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_patches_always_add_up_to_a_fresh_snapshot(server, dial, encoding):
    players = [await dial(server, encoding, name=name) for name in ("Ada", "Bo")]
    spectator = await dial(server, encoding)
    table = await start_table(players)
    await spectator.ask("watch", table=table)
    viewers = [*players, spectator]
    twins = [await dial(server, encoding, token=viewer.token) for viewer in viewers]

    while not players[0].views[table].over:
        _, stored = await (await mover(players, table)).move(table, random.choice)
        for viewer, twin in zip(viewers, twins, strict=True):
            patched = await viewer.view(table, lambda view, at=stored: view.seq == at["seq"])
            await twin.ask("watch", table=table)
            await twin.ask("unwatch", table=table)
            assert twin.views[table] == patched

    public = spectator.views[table].public
    assert len(spectator.pushes("snapshot")) == 1
    assert public["status"] == "finished"
    assert hashlib.sha256(public["result"]["secret"].encode()).hexdigest() == public["seed_hash"]


async def test_watches_that_race_moves_end_on_the_same_state(server, dial):
    players = [await dial(server), await dial(server)]
    latecomers = [await dial(server) for _ in range(12)]
    table = await start_table(players)

    async def arrive(latecomer, seq):
        await players[0].view(table, lambda view: view.seq >= seq or view.over)
        await latecomer.ask("watch", table=table)
        return await latecomer.view(table, lambda view: view.over)

    arrivals = [arrive(each, 3 + 2 * index) for index, each in enumerate(latecomers)]
    _, *views = await asyncio.gather(play_out(players, table), *arrivals)

    assert all(view.public == players[0].views[table].public for view in views)


@pytest.mark.parametrize("game", installed_games())
async def test_every_game_is_played_to_its_end_with_a_bot(server, dial, game):
    seats = min(3, max(installed_games()[game].seats))
    player = await dial(server)
    table = (await player.ask("create", game=game, seats=seats, options=SHORT.get(game)))["table"]
    for level in ["normal", "easy"][: seats - 1]:
        await player.ask("add_bot", table=table, level=level)

    result = await player.play_out(table)

    assert result["winners"]
    assert set(result["scores"]) == {str(seat) for seat in range(seats)}
    assert "ERROR" not in server.log


async def test_one_user_plays_several_tables_on_several_sockets(server, dial):
    first, rival = await dial(server), await dial(server, "json")
    tables = [await start_table([first, rival]) for _ in range(3)]
    second = await dial(server, token=first.token)
    assert second.welcome["tables"] == tables
    assert await second.ask("watch", table=tables[0]) == {"seat": 0}

    await asyncio.gather(
        play_out([second, rival], tables[0]), *(play_out([first, rival], t) for t in tables[1:])
    )

    assert await first.view(tables[0], lambda view: view.over) == second.views[tables[0]]
    assert (await dial(server, token=first.token)).welcome["tables"] == []
