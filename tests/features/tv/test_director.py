from wyrmhall.cluster.local import LocalCluster
from wyrmhall.features.ratings.rows import standing_of
from wyrmhall.features.tv.director import Director


async def test_tv_takes_the_newest_public_match_and_stays_on_it(rows):
    director = Director(rows.store, LocalCluster(rows.clock, 1000), standing_of)
    for table in "abc":
        await rows.add_table(table, users="u")
    await rows.add_table("hidden", users="uv", private=True)
    assert await director.choose("game") == "c"
    await rows.add_table("newer", users="uv")
    assert await director.choose("game") == "c"
