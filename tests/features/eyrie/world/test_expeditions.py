"""Expeditions and the clan's map, through the protocol."""

from tests.features.eyrie.kit import bag, counts
from tests.features.eyrie.world.explorers import Explorer, answer
from tests.support.accounts import PASSWORD, fresh_name
from tests.support.occasions import new_clan
from wyrmhall_protocol.fields import DAY_MS


async def test_a_first_trip_costs_a_care_point_and_opens_the_neighbours(hall):
    ada = await Explorer.new(hall)
    sites = await ada.sites()
    assert [name for name, site in sites.items() if site["status"] != "hidden"] == ["nether-luke"]
    assert not {"name", "blurb", "rumour"} & sites["thursday"].keys()
    await ada.visit()
    shown, eyrie = await ada.map(), await ada.wire.ask("eyrie")
    opened = [site["id"] for site in shown["sites"] if site["status"] == "open"]
    assert (
        sorted(opened)
        == shown["last_expedition"]["opened"]
        == sorted(sites["nether-luke"]["paths"])
    )
    assert (eyrie["care"], counts(eyrie)) == (
        5,
        counts({"goods": shown["last_expedition"]["found"]}),
    )
    assert [page["title"] for page in (await ada.wire.ask("eyrie_journal"))["people"]] == [
        "Dilys Obb"
    ]


async def test_a_scene_waits_through_a_crash_and_a_month(hall):
    ada = await Explorer.new(hall)
    await ada.wire.ask("explore_choose", **answer(await ada.set_out()))
    before = await ada.expedition()
    await hall.kill(hall.nodes[0])
    await hall.advance(31 * DAY_MS)
    ada.wire = await hall.dial(token=ada.wire.token)
    assert await ada.expedition() == before


async def test_two_tabs_answer_a_scene_once(hall):
    ada = await Explorer.new(hall)
    tab = await hall.dial(await hall.start(), token=ada.wire.token)
    request = answer(await ada.set_out()) | {"choice": "3"}
    sent = [(wire, await wire.send("explore_choose", **request)) for wire in (ada.wire, tab)]
    assert sorted([(await wire.reply(each))["type"] for wire, each in sent]) == ["error", "ok"]
    assert await bag(tab) == {"honeycomb": 1}


async def test_a_refused_request_names_its_cause_and_costs_nothing(hall):
    ada = await Explorer.new(hall)

    async def refused(kind, **fields):
        return (await ada.wire.refusal(kind, **fields)).message

    assert "no such site" in await refused("explore", site="atlantis", dragon=ada.dragon)
    assert "not found the way" in await refused("explore", site="the-hob", dragon=ada.dragon)
    assert "no such dragon" in await refused("explore", site="nether-luke", dragon="nobody")
    request = answer(await ada.set_out())
    assert "already" in await refused("explore", site="nether-luke", dragon=ada.dragon)
    assert "no such choice" in await refused("explore_choose", **request | {"choice": "9"})
    assert "another scene" in await refused("explore_choose", **request | {"scene": 2})
    assert "is over" in await refused("explore_leave", expedition="earlier")
    assert (await ada.wire.ask("eyrie"))["care"] == 5
    assert answer(await ada.expedition()) == request


async def test_a_clans_map_is_where_its_present_members_have_been(hall):
    guest, bo = await Explorer.new(hall), await Explorer.new(hall)
    for site in ("nether-luke", "thursday", "postgate"):
        await guest.visit(site)
    ada = await hall.dial()
    for wire in (ada, bo.wire):
        await wire.ask("register", name=fresh_name(), password=PASSWORD)
    await ada.ask("carry_over", token=guest.wire.token)
    clan = (await bo.wire.ask("clan_create", **new_clan()))["clan"]
    await ada.ask("clan_join", clan=clan)
    shared = [name for name, site in (await bo.sites()).items() if site.get("shared")]
    assert shared == ["thursday", "postgate"]
    assert (await bo.wire.ask("hoard"))["sites_shared"] == 3

    await bo.set_out("postgate")
    await ada.ask("clan_leave", clan=clan)
    await bo.finish()
    sites = await bo.sites()
    assert (sites["postgate"]["status"], sites["cold-anvil"]["status"]) == ("visited", "open")
    assert not any("shared" in site for site in sites.values())
    assert (await bo.wire.ask("hoard"))["sites_shared"] == 1
