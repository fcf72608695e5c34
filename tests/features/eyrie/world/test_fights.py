"""Fights with wild dragons, at real tables."""

import pytest

from tests.features.eyrie.kit import bag, change, claw
from tests.features.eyrie.world.explorers import Explorer, answer
from tests.features.moderation.kit import TOKEN, Operator
from wyrmhall.games.dragon_arena.teams import Strength
from wyrmhall.store.scheduler import RETRY_MS
from wyrmhall.tables.events import Player, TableClosed
from wyrmhall.tables.orders import EndTable


async def own_tables(wire):
    return [table["id"] for table in (await wire.ask("my_tables"))["tables"]]


async def test_a_fight_is_a_private_duel_between_the_dragon_and_the_wild_one(hall):
    ada = await Explorer.new(hall)
    await ada.wire.ask("set_team", dragons=[], artifact="whetstone")
    table = await ada.fight()
    created, own, wild = (await hall.journal(table))[:3]
    assert created["private"]
    assert created["options"].items() >= {"strength": "true", "format": "duel"}.items()
    for entry, name in ((own, "Pip"), (wild, "Pilfer")):
        assert [(d["name"], d["age"]) for d in entry["loadout"]["dragons"]] == [(name, "hatchling")]
    assert "artifact" not in own["loadout"], "it was only borrowed"
    assert (await ada.wire.view(table)).status == "playing"
    expedition = await ada.expedition()
    assert (expedition["table"], expedition["choices"]) == (table, [])
    other = {"expedition": "trip", "scene": 1, "choice": "2"}
    assert "in a fight" in (await ada.wire.refusal("explore_choose", **other)).message


async def test_a_muted_masters_dragon_fights_under_its_species_name(hall):
    await hall.start(admin_token=TOKEN)
    ada = await Explorer.new(hall)
    await Operator(hall).post("mute-user", ada.wire.user["id"], duration="1 day")
    assert "Pip" not in str(await hall.journal(await ada.fight()))


async def test_beating_the_bot_wins_the_scene_and_earns_no_battle_reward_besides(hall):
    await hall.start(bot_pace_ms=0)
    ada = await Explorer.new(hall)

    def make_unbeatable(deed):
        deed.master.dragons[0].training = Strength(health=500, claw=50)

    await change(hall, ada.wire, make_unbeatable)
    await ada.wire.play_out(await ada.fight(), claw)
    await hall.settle()
    eyrie, expedition = await ada.wire.ask("eyrie"), await ada.expedition()
    assert (expedition["scene"], expedition["found"]) == (2, eyrie["goods"])
    assert sorted((await bag(ada.wire)).values()) == [1, 3]
    assert (eyrie["mastery"]["parts"][-1]["count"], eyrie["rewards_left"]) == (1, 5)


async def test_two_tabs_and_a_resend_open_one_table(hall):
    ada = await Explorer.new(hall)
    tab = await hall.dial(await hall.start(), token=ada.wire.token)
    request = await ada.meet_a_wild_dragon() | {"key": "once"}
    sent = [(wire, await wire.send("explore_choose", **request)) for wire in (ada.wire, tab)]
    tables = {(await wire.reply(number))["outcome"]["table"] for wire, number in sent}
    tables.add((await tab.ask("explore_choose", **request))["outcome"]["table"])
    assert list(tables) == await own_tables(tab)


async def test_resigning_loses_the_fight_and_the_trip_goes_on_after_a_crash(hall):
    ada = await Explorer.new(hall)
    table = await ada.fight()
    await hall.kill(hall.nodes[0])
    ada.wire = await hall.dial(token=ada.wire.token)
    assert (await ada.expedition())["table"] == table
    await ada.wire.ask("resign", table=table)
    await hall.settle()
    expedition = await ada.expedition()
    assert (expedition["scene"], expedition["found"]) == (2, [])
    assert expedition["story"][-1].startswith("Pilfer sees Pip off")


@pytest.mark.parametrize(("reason", "wins"), [("knockout", 1), ("draw", 0)])
async def test_a_win_is_paid_once_and_a_draw_decides_nothing(hall, reason, wins):
    ada = await Explorer.new(hall)
    table, node = await ada.fight(then=()), hall.nodes[0]
    match = node.router.local.actors[table].table.match
    player = Player(ada.wire.user["id"], team=0, rank=1, moves=9)
    closed = TableClosed(table, "dragon-arena", match.origin, False, True, reason, [player])
    closed.options = match.created.options
    for _ in range(2):
        await node.store.write(lambda connection: node.events.emit(connection, closed))
        await hall.settle()
    eyrie, shown = await ada.wire.ask("eyrie"), await ada.map()
    shards = sum(goods["count"] for goods in eyrie["goods"] if goods["kind"] == "shard")
    assert (shards, eyrie["mastery"]["parts"][-1]["count"]) == (3 * wins, wins)
    assert ("last_expedition" in shown, "expedition" in shown) == (bool(wins), not wins)
    assert shown["sites"][0]["visits"] == wins


async def test_an_aborted_fight_can_be_fought_again_but_not_by_a_resend(hall):
    ada = await Explorer.new(hall)
    request = await ada.meet_a_wild_dragon()
    first = (await ada.wire.ask("explore_choose", **request, key="a"))["outcome"]["table"]
    await hall.nodes[0].router.ask(None, EndTable(first))
    await hall.settle()
    assert (await ada.wire.ask("explore_choose", **request, key="a"))["outcome"]["table"] == first
    assert await own_tables(ada.wire) == []
    second = (await ada.wire.ask("explore_choose", **request, key="b"))["outcome"]["table"]
    assert await own_tables(ada.wire) == [second] != [first]


async def test_a_fight_that_is_left_for_a_month_waits_to_be_chosen_again(hall):
    ada = await Explorer.new(hall)
    table = await ada.fight()
    seq = (await ada.wire.view(table)).seq
    await hall.advance(hall.settings.bot_pace_ms)
    await ada.wire.view(table, lambda view: view.seq > seq)
    await ada.wire.close()
    await hall.advance(hall.settings.abandon_ms + hall.settings.sweep_ms)
    await hall.tick(2)
    ada.wire = await hall.dial(token=ada.wire.token)
    expedition = await ada.expedition()
    assert (expedition["scene"], "table" in expedition) == (1, False)


async def test_turning_back_gives_up_the_fight(hall):
    ada = await Explorer.new(hall)
    table = await ada.fight()
    left = await ada.wire.ask("explore_leave", expedition="trip")
    assert "table" not in left["outcome"]
    await ada.wire.view(table, lambda view: view.over)
    assert (await ada.set_out())["scene"] == 1


async def test_a_crash_just_after_turning_back_leaves_no_table_open(hall):
    ada = await Explorer.new(hall)
    table = await ada.fight()
    hall.disk.failing = "after"
    assert (await ada.wire.refusal("explore_leave", expedition="trip")).code == "unavailable"
    await hall.kill(hall.nodes[0])
    hall.disk.failing = None
    ada.wire = await hall.dial(token=ada.wire.token)
    assert (await ada.expedition(), await own_tables(ada.wire)) == (None, [table])
    await hall.advance(RETRY_MS + hall.settings.tick_ms)
    assert await own_tables(ada.wire) == []


async def test_a_master_with_no_room_for_a_table_can_still_go_round(hall):
    await hall.start(tables_per_user=1)
    ada = await Explorer.new(hall)
    await ada.wire.ask("create", game="dragonheart", seats=2)
    refusal = await ada.wire.refusal("explore_choose", **await ada.meet_a_wild_dragon())
    assert refusal.code == "rate_limited"
    await ada.wire.ask("explore_choose", **answer(await ada.expedition()))
    assert (await ada.expedition())["scene"] == 2


async def test_a_guest_who_signs_in_during_a_fight_finishes_it_as_their_account(hall):
    guest, account = await Explorer.new(hall), await hall.dial()
    await account.ask("register", name="Ada", password="a long password")
    table = await guest.fight()
    await account.ask("carry_over", token=guest.wire.token)
    await hall.settle()
    await account.ask("resign", table=table)
    await hall.settle()
    assert (await account.ask("eyrie_map"))["expedition"]["scene"] == 2


async def test_a_fight_that_ends_while_the_eyrie_is_switched_off_still_counts(hall):
    ada = await Explorer.new(hall)
    table = await ada.fight()
    await hall.stop(hall.nodes[0])
    off = await hall.dial(await hall.start(no_eyrie=True), token=ada.wire.token)
    await off.ask("resign", table=table)
    ada.wire = await hall.dial(await hall.start(), token=ada.wire.token)
    assert (await ada.expedition())["scene"] == 2
