from tests.support.wire import mover, start_table
from wyrmhall.cluster.local import LocalCluster
from wyrmhall.features.ratings.rows import standing_of
from wyrmhall.features.tv.director import Director
from wyrmhall.features.tv.feature import STALLED_MS


async def test_tv_takes_the_newest_public_match_and_stays_on_it(rows):
    director = Director(rows.store, LocalCluster(rows.clock, 1000), standing_of)
    for table in "abc":
        await rows.add_table(table, users="u")
    await rows.add_table("hidden", users="uv", private=True)
    assert await director.choose("game") == "c"
    await rows.add_table("newer", users="uv")
    assert await director.choose("game") == "c"


async def test_tv_leaves_a_match_whose_players_only_sit_there(hall):
    await hall.start(ping_ms=10 * STALLED_MS, tv_linger_ms=0)
    viewer, *players = [await hall.dial() for _ in range(5)]
    idle = await start_table(players[:2])
    await hall.tick()
    await viewer.ask("tv", game="dragonheart")
    lively = await start_table(players[2:])
    await hall.advance(STALLED_MS - 2000)
    await (await mover(players[2:], lively)).move(lively)
    await hall.tick()
    assert [push["table"] for push in viewer.pushes("tv")] == [idle]
    await hall.tick(4)
    assert [push["table"] for push in viewer.pushes("tv")] == [idle, lively]
