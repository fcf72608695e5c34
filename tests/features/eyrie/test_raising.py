import asyncio
from collections import Counter

from sqlalchemy import select

from tests.features.eyrie.kit import bag, bestow, change, hatched
from wyrmhall.engine import Random
from wyrmhall.features.eyrie import hatching
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.schema import masters, receipts
from wyrmhall.games.dragon_arena.bestiary import SPECIES
from wyrmhall.games.dragon_arena.teams import PRICES, TRAINING_POINTS
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.eyrie import Hatch


async def test_a_newcomer_looks_without_being_stored_and_hatches_one_egg_free(hall):
    ada = await hall.dial()
    before = await ada.ask("eyrie")
    assert (before["care"], before["dragons"]) == (6, [])
    offers = {offer["egg"]: (offer["care"], offer["can_hatch"]) for offer in before["eggs"]}
    assert offers == dict.fromkeys(["flame", "frost", "storm", "stone"], (0, True))
    assert (await ada.refusal("hatch", egg="rare", name="Pip")).code == "forbidden"
    for name in (" \u200b ", "x" * 33, "Two\nlines"):
        assert (await ada.refusal("hatch", egg="storm", name=name)).code == "bad_request"
    assert await hall.nodes[0].store.fetch_rows(select(masters)) == []

    after = await ada.ask("hatch", egg="storm", name=" \u200eRene\u0301e  Two ")
    (dragon,) = after["dragons"]
    assert (dragon["name"], dragon["element"], after["care"]) == ("Renée Two", "storm", 6)
    assert after["team"] == [after["favourite"]] == [dragon["id"]]
    assert "no such egg" in (await ada.refusal("hatch", egg="storm", name="Again")).message


def test_an_egg_hatches_by_the_odds_that_it_shows():
    random, tries = Random(1), 1_000
    for egg, raised in (("stone", {}), ("stone", {"ashback": 0}), ("rare", {"ashback": 0})):
        seen = Counter()
        for _ in range(tries):
            master = Master(goods={f"{egg}-egg": 1}, raised=dict(raised))
            odds = hatching.offer(master, egg)["odds"]
            hatching.hatch(Deed("ada", master, 0, random, None), Hatch(0, egg, "Pip"))
            seen[master.dragons[0].species] += 100 / tries
        assert sum(each["percent"] for each in odds) == 100
        assert seen.keys() == {each["species"] for each in odds}
        assert all(abs(seen[each["species"]] - each["percent"]) < 4 for each in odds)


def test_the_numbers_cover_the_bestiary():
    assert NUMBERS.favourite_foods.keys() == SPECIES.keys()
    assert set(NUMBERS.favourite_foods.values()) == NUMBERS.foods.keys()
    assert len(NUMBERS.growth.points_at) == TRAINING_POINTS


async def test_a_later_egg_takes_care_and_an_egg_or_else_shards(hall):
    ada = await hall.dial()
    await hatched(ada)
    await bestow(hall, ada, {"frost-egg": 1, "frost-shard": 25})
    await hatched(ada, "frost")
    assert await bag(ada) == {"frost-shard": 25}
    await hatched(ada, "frost")
    assert "too little care" in (await ada.refusal("hatch", egg="frost", name="Pip")).message
    assert await bag(ada) == {"frost-shard": 13}

    await bestow(hall, ada, {"rare-egg": 28}, care=81)
    for _ in range(27):
        await hatched(ada, "rare")
    assert "room for 30" in (await ada.refusal("hatch", egg="rare", name="Pip")).message
    eyrie = await ada.ask("eyrie")
    assert eyrie["team"] == [dragon["id"] for dragon in eyrie["dragons"][:5]]


async def test_plain_fare_makes_a_drake_on_the_first_day_and_an_adult_on_the_seventh(hall):
    await hall.start(ping_ms=2**40)
    ada = await hall.dial()
    dragon, grew = await hatched(ada), {}
    for day in range(1, 8):
        eyrie = await ada.ask("eyrie")
        while eyrie["care"] and "adult" not in grew:
            eyrie = await ada.ask("feed", dragon=dragon)
            grew.setdefault(eyrie["dragons"][0]["age"], day)
        await hall.advance(DAY_MS)
    assert grew == {"hatchling": 1, "drake": 1, "adult": 7}

    await bestow(hall, ada, {"honeycomb": 1})
    before = await ada.ask("eyrie")
    assert "fully grown" in (await ada.refusal("feed", dragon=dragon, food="honeycomb")).message
    assert await ada.ask("eyrie") == before
    assert (before["dragons"][0]["points"], before["mastery"]["points"]) == (6, 50)


async def test_a_favourite_food_is_secret_until_it_is_served(hall):
    ada = await hall.dial()
    dragon = await hatched(ada)
    loved = NUMBERS.favourite_foods[(await ada.ask("eyrie"))["dragons"][0]["species"]]
    await bestow(hall, ada, {loved: 1, "rock-salt": 1, "flame-egg": 1})
    fed = await ada.ask("feed", dragon=dragon, food="rock-salt")
    assert fed["outcome"] == {"dragon": dragon, "growth": 15, "loved_it": False}
    assert "favourite_food" not in fed["dragons"][0]
    for food in ("rock-salt", "flame-egg"):
        await ada.refusal("feed", dragon=dragon, food=food)
    fed = await ada.ask("feed", dragon=dragon, food=loved)
    assert (fed["outcome"]["growth"], fed["dragons"][0]["favourite_food"]) == (20, loved)
    assert (fed["care"], await bag(ada)) == (4, {"flame-egg": 1})


async def test_training_spends_earned_points_and_a_level_plan_all_six(hall):
    ada = await hall.dial()
    dragon = await hatched(ada)
    assert (await ada.refusal("train", dragon=dragon, health=1)).code == "forbidden"
    await change(hall, ada, lambda deed: setattr(deed.master.dragons[0], "growth", 399))
    (bare,) = (await ada.ask("eyrie"))["dragons"]
    await ada.ask("train", dragon=dragon, health=1)
    (moved,) = (await ada.ask("train", dragon=dragon, claw=1))["dragons"]
    assert moved["strength"] == bare["strength"] | {"claw": bare["strength"]["claw"] + 1}
    most = TRAINING_POINTS // PRICES.breath
    await ada.refusal("train", dragon=dragon, breath=most + 1, level=True)
    (planned,) = (await ada.ask("train", dragon=dragon, breath=most, level=True))["dragons"]
    assert (planned["plan"]["breath"], planned["strength"]) == (most, moved["strength"])


async def test_a_release_spares_the_last_dragon_and_one_that_is_away_and_keeps_mastery(hall):
    ada = await hall.dial()
    first = await hatched(ada)
    assert "only dragon" in (await ada.refusal("release_dragon", dragon=first)).message
    await bestow(hall, ada, {"frost-egg": 1})
    second = await hatched(ada, "frost")
    sites = (await ada.ask("eyrie_map"))["sites"]
    site = next(each["id"] for each in sites if each["status"] == "open")
    await ada.ask("explore", site=site, dragon=second)
    assert "expedition" in (await ada.refusal("release_dragon", dragon=second)).message
    before, after = await ada.ask("eyrie"), await ada.ask("release_dragon", dragon=first)
    assert after["team"] == [after["favourite"]] == [after["exploring"]] == [second]
    assert after["mastery"] == before["mastery"]
    for team in ({"dragons": [first]}, {"dragons": [second] * 2}, {"dragons": [], "artifact": "x"}):
        await ada.refusal("set_team", **team)


async def test_a_key_gives_its_first_outcome_for_a_day_on_any_node(hall):
    one, two = await hall.start(ping_ms=2**40), await hall.start(ping_ms=2**40)
    ada = await hall.dial(one)
    tab = await hall.dial(two, token=ada.token)
    asked = {"dragon": await hatched(ada), "key": "meal"}
    first, second = await asyncio.gather(ada.ask("feed", **asked), tab.ask("feed", **asked))
    assert first == second
    assert first["care"] == 5
    await tab.push("eyrie_changed", version=first["version"])
    for kind, more in (("feed", {"food": "honeycomb"}), ("favour_dragon", {})):
        assert "different request" in (await tab.refusal(kind, **asked, **more)).message

    await hall.advance(DAY_MS)
    again = await tab.ask("feed", **asked)
    assert (again["outcome"], again["care"]) == (first["outcome"], 11)
    await hall.advance(1)
    await tab.ask("feed", dragon=asked["dragon"], key="another")
    assert len(await one.store.fetch_rows(select(receipts))) == 1


async def test_deeds_have_a_rate_limit_and_looking_has_none(hall, monkeypatch):
    monkeypatch.setattr("wyrmhall.features.eyrie.deed_runner.DEEDS_PER_HOUR", 1)
    ada = await hall.dial()
    assert (await ada.refusal("feed", dragon=await hatched(ada))).code == "rate_limited"
    assert (await ada.ask("eyrie"))["care"] == 6
